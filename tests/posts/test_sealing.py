import json
import re
from zipfile import ZipFile

import pytest

from posts.comments import archive, sealed
from posts.comments.models import Comment
from tests.support.people import PASSWORD, Person
from tests.support.searching import said
from tests.support.village import Village
from tests.test_permissions import rows
from yolonews.core import caching, clock, store
from yolonews.core.background import events, jobs
from yolonews.core.store import fsck

RANDOM_FIELD = re.compile(rb'name="(csrfmiddlewaretoken|idempotency_key)" value="\w+"')


def pack(days=91):
    with clock.at(clock.now() + days * clock.DAY):
        jobs.all_jobs()["pack"].run()
    caching.clear_all()


def in_parts(redis):
    parts = (store.execute("GET", key) for key in sorted(redis.keys("post.sealed:*")))
    return [text for part in parts for text in sealed.unpacked(part).values()]


def texts(person, post):
    return [each["text"] for each in person.results(f"posts/{post['id']}/comments/")]


@pytest.fixture
def thread(alice, bob, redis, monkeypatch):
    """Sealed, in two parts. The last comment is alice's."""
    monkeypatch.setattr(archive, "PART_COMMENTS", 2)
    post = bob.submit()
    first = bob.comment(post, "Ebb, says @alice.")
    comments = [first, bob.comment(post, "Flow", first), alice.comment(post, "Café on the pier")]
    events.drain()
    pack()
    assert (redis.keys("comment:*"), len(redis.keys("post.sealed:*"))) == ([], 2)
    return post, comments


def test_every_page_reads_the_same_once_its_comments_are_sealed(redis, command, tmp_path):
    village = Village()
    village.ids |= {"image": "", "image_hex": ""}
    village.people["mona"].api(
        "POST", f"moderation/reports/comment/{village.ids['comment']}/", {"outcome": "dismiss"}
    )
    redis.hdel(f"comment:{village.ids['comment']}", "reported")
    routes = [path for method, path, *_ in rows() if method == "GET"]
    paths = [
        path.format(**village.ids)
        for path in routes
        if any(word in path for word in ("comment", "{post}", "/v0/", "notif"))
    ]

    def everywhere():
        events.drain()
        caching.clear_all()
        command("export", file := tmp_path / f"{len(list(tmp_path.iterdir()))}.zip")
        with ZipFile(file) as exported:
            lines = [
                line
                for line in map(json.loads, exported.read("community.jsonl").splitlines())
                if line["type"] == "comment"
            ]
        shown = {
            path: RANDOM_FIELD.sub(b"", Person().browser.get(path, follow=True).content)
            for path in paths
        }
        for name in ("carol", "mona"):
            shown |= {
                (name, path): village.people[name].request("GET", path[5:]).text
                for path in paths
                if path.startswith("/api/")
            }
        return shown, lines, village.people["alice"].api("GET", "me/export/")["comments"]

    with clock.at(clock.now()):
        everywhere()  # which marks things as read
        before = everywhere()
        pack()

        assert redis.keys("comment:*") == []
        shown, *exported = everywhere()
        assert [path for path in shown if shown[path] != before[0][path]] == []
        assert tuple(exported) == before[1:]


def test_a_thread_that_is_still_alive_is_left_alone(alice, redis):
    post = alice.submit()
    alice.comment(post)
    with clock.at(clock.now() + 5 * clock.DAY):
        alice.comment(post)

    pack()

    assert len(redis.keys("comment:*")) == 2


def test_a_reply_a_vote_and_a_removal_work_at_once_and_are_sealed_later(thread, carol, mona, redis):
    post, (first, second, third) = thread

    carol.comment(post, "Late", second)
    carol.vote(third)
    mona.api("POST", f"moderation/comments/{first['id']}/remove/", {"reason": "Dull."})
    assert texts(carol, post) == ["Café on the pier", "", "Flow", "Late"]
    mona.api("POST", f"moderation/comments/{first['id']}/restore/", {})
    pack()

    assert texts(carol, post) == ["Café on the pier", "Ebb, says @alice.", "Flow", "Late"]
    assert (redis.keys("comment:*"), len(in_parts(redis))) == ([], 4)
    assert said("café") == ["Café on the pier"]


def test_an_edit_takes_the_old_words_out_of_their_part(thread, bob, redis):
    post, (first, *_) = thread

    bob.api("PATCH", f"comments/{first['id']}/", {"text": "Low water"})
    events.drain()

    assert texts(bob, post)[0] == "Low water"
    assert in_parts(redis) == ["Flow", "Café on the pier"]


@pytest.mark.parametrize("by", ["its author", "an admin"])
def test_an_erasure_leaves_no_words_and_no_name(thread, alice, ada, redis, by):
    if by == "its author":
        alice.close(erase=True)
    else:
        ada.api("POST", "moderation/users/alice/erase/", {"password": PASSWORD, "reason": "Asked."})
    events.drain()

    assert in_parts(redis) == ["Ebb, says @alice.", "Flow"]
    assert [line.split()[4] for line in redis.hvals("comments.sealed:0")] == ["bob", "bob"]


def test_a_report_keeps_the_words_that_it_was_about(thread, bob, carol, mona):
    _post, (first, *_) = thread
    carol.api("POST", "reports/", {"kind": "comment", "id": first["id"], "reason": "Dull"})
    before = mona.results("moderation/reports/")
    pack()
    assert mona.results("moderation/reports/") == before

    bob.api("PATCH", f"comments/{first['id']}/", {"text": "Low water"})
    events.drain()

    assert "Ebb, says" in str(mona.results("moderation/reports/"))


def test_a_thread_that_changes_while_it_is_being_sealed_is_left_for_later(
    alice, redis, monkeypatch
):
    comment, packed = alice.comment(post := alice.submit(), "Before"), sealed.packed

    def editing(texts):
        alice.api("PATCH", f"comments/{comment['id']}/", {"text": "After"})
        return packed(texts)

    monkeypatch.setattr(sealed, "packed", editing)
    archive.seal(str(post["id"]))

    assert (texts(alice, post), in_parts(redis)) == (["After"], [])


def test_all_comments_are_paged_through_across_hours(alice, visitor):
    post, start = alice.submit(), clock.now()
    for minutes in (0, 1, 61, 62, 63, 500, 501):
        with clock.at(start + minutes * 60):
            alice.comment(post, str(minutes))
    found, route = [], "comments/?limit=2"

    while route:
        page = visitor.api("GET", route)
        found += [each["text"] for each in page["results"]]
        route = page["next"] and page["next"].partition("/api/")[2]

    assert (found, Comment.objects.count()) == (["501", "500", "63", "62", "61", "1", "0"], 7)


def test_a_typed_text_never_passes_for_a_pointer(alice):
    assert Comment.objects.add(alice.user, alice.submit()["id"], "\x001 1 2").text == "\ufffd1 1 2"


@pytest.mark.leaves_damage
def test_fsck_mends_a_sealed_threads_lists_and_notices_a_lost_part(thread, redis):
    redis.delete(
        *redis.keys("replies:*"), *redis.keys("comments.at:*"), *redis.keys("post.comments:*")
    )
    assert (fsck.repair()[1], len(texts(Person(), thread[0]))) == ([], 3)

    redis.delete(redis.keys("post.sealed:*")[0])

    assert "part that is missing" in fsck.check()[0].text
