import json
from zipfile import ZipFile

import pytest

from posts.comments import archive
from posts.comments.models import Comment
from tests.support.people import PASSWORD, Person
from tests.support.searching import said
from yolonews.core import caching, clock
from yolonews.core.background import events, jobs
from yolonews.core.store import fsck
from yolonews.core.text import packing
from yolonews.core.text.writing import Writing

COMMON = "The tide comes in twice a day, and the moon is to blame for most of it."


@pytest.fixture
def old(alice, redis, monkeypatch):
    """Twelve members' old comments, of which alice's is the last, and then a new one."""
    monkeypatch.setattr(archive, "SAMPLE_SIZE", 12)
    monkeypatch.setattr(archive, "BATCH_SIZE", 5)
    post, then = alice.submit(), clock.now() - 100 * clock.DAY
    people = [*(Person.join(f"member{n}") for n in range(11)), alice]
    Comment.objects.load(
        {
            "actor": person.id,
            "post": post["id"],
            "now": then,
            "writing": Writing(f"{COMMON} Café of {person.name}. {COMMON}").as_argument(),
        }
        for person in people
    )
    alice.comment(post, f"{COMMON} {COMMON}")
    return 13


def pack():
    jobs.all_jobs()["pack"].run()
    caching.clear_all()


def test_old_comments_take_less_room_and_read_the_same(
    old, redis, visitor, bob, mona, command, tmp_path
):
    def everywhere():
        paths = (
            "/posts/1",
            f"/comments/{old}",
            "/comments",
            "/comments/rss",
            f"/v0/item/{old}.json",
            "/api/posts/1/comments/",
        )
        return [visitor.browser.get(path, follow=True).text for path in paths]

    before, text = everywhere(), redis.hget(f"comment:{old}", "text")

    pack()

    assert redis.hstrlen(f"comment:{old}", "text") < len(text) / 2
    assert redis.hget(f"comment:{old + 1}", "text") == f"{COMMON} {COMMON}"
    assert everywhere() == before
    assert said("café alice") == [text]
    bob.api("POST", "reports/", {"kind": "comment", "id": old, "reason": "Dull"})
    assert mona.results("moderation/reports/")[0]["target"]["text"] == text
    command("export", file := tmp_path / "site.zip")
    with ZipFile(file) as exported:
        lines = map(json.loads, exported.read("community.jsonl").splitlines())
    assert text in [line["text"] for line in lines if line["type"] == "comment"]


def test_a_later_run_takes_those_that_have_aged_since(old, redis):
    pack()
    with clock.at(clock.now() + 91 * clock.DAY):
        pack()

    assert redis.hstrlen(f"comment:{old + 1}", "text") < len(COMMON)


def test_the_dictionary_keeps_no_members_own_words(old, alice, redis):
    pack()

    alice.api("DELETE", "me/", {"password": PASSWORD, "erase": True})
    events.drain()

    [dictionary] = redis.mget(redis.keys("text.dictionary:*"))
    assert ("moon" in dictionary, "alice" in dictionary) == (True, False)
    assert redis.hget(f"comment:{old}", "text") == ""


def test_a_typed_text_never_passes_for_a_packed_one(alice):
    assert (
        Comment.objects.add(alice.user, alice.submit()["id"], f"{packing.MARK}abc").text
        == "\ufffdabc"
    )


def test_packing_does_not_pass_for_an_edit_of_what_was_reported(old, bob, mona):
    bob.api("POST", "reports/", {"kind": "comment", "id": old, "reason": "Dull"})
    before = mona.results("moderation/reports/")

    pack()

    assert mona.results("moderation/reports/") == before


@pytest.mark.leaves_damage
def test_fsck_notices_a_lost_dictionary(old, redis):
    pack()

    redis.delete(*redis.keys("text.dictionary:*"))

    assert "dictionary that is missing" in fsck.check()[0].text
