"""Each fixture is the village, and more, as one format stored it. Never make one anew."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support import polls
from tests.support.boards import said
from tests.support.people import PASSWORD, Person
from yolonews.core import clock
from yolonews.core.background import events, jobs
from yolonews.core.store import fsck, schema

FIXTURES = Path(__file__).parents[1] / "fixtures"
ERINS_RECOVERY_CODE = "04f7-bf7b-09a5-e5a8"
# The check after each test would judge these by today's clock.
OTHER_DAYS = [pytest.param((1, days), marks=pytest.mark.leaves_damage) for days in (10, 4000)]


@pytest.fixture(params=[(1, 0), (2, 0), (3, 0), (4, 0), *OTHER_DAYS], ids=str)
def restored(request, yolonews, redis):
    """A format, as it would be so many days from now."""
    version, days = request.param
    yolonews("restore", FIXTURES / f"format-{version}.zip")
    for key in redis.scan_iter(count=10_000):
        if 0 <= redis.ttl(key) < days * clock.DAY:
            redis.delete(key)
    with clock.at(clock.now() + days * clock.DAY):
        yield


def signed_in(name, **more):
    person, body = Person(), {"username": name, "password": PASSWORD, **more}
    person.token = person.browser.cookies["auth"] = person.api("POST", "auth/login/", body)["token"]
    return person


def titles(person, route):
    return [post["title"] for post in person.results(route)]


def test_it_is_sound_and_reads_as_it_did_and_takes_writes(restored, visitor, redis):
    assert fsck.check() == []
    assert redis.keys("search:*") == redis.keys("post.terms:*") == []

    post = visitor.api("GET", "posts/1/")
    assert (post["title"], post["author"], post["tags"]) == ("Tide tables", "alice", ["sea"])
    assert (post["upvotes"], post["comment_count"]) == (3, 2)
    thread = [(c["text"], c["depth"]) for c in visitor.results("posts/1/comments/")]
    assert thread == [("High water at *noon*.", 0), ("Thank you.", 1)]
    assert titles(visitor, "search/?q=archive") == ["From the archive"]
    assert said(visitor) == ["Good morning"]
    assert polls.votes(visitor, {"id": 8}) == {"Tabs": 1, "Spaces": 1}
    assert visitor.api("GET", "news/7/")["links"][0]["hits"] == 1
    assert visitor.api("GET", "posts/14/")["removed"]
    assert visitor.api("GET", "site/")["name"] == "Harbour"

    carol, ada = signed_in("carol"), signed_in("ada")
    assert "A wet walk" in titles(carol, "feed/")
    assert titles(carol, "me/upvoted/") == ["Tide tables"]
    assert ada.api("GET", "news/5/")["paragraphs"][0]["text"] == "Changed."
    assert "Warned twice." in ada.page("/moderation/users/dave").text()
    assert signed_in("erin", code=ERINS_RECOVERY_CODE).token
    for path in ("/", "/posts/2", "/newsroom/6", "/moderation", "/modlog", "/stats", "/rss"):
        ada.page(path)

    carol.comment(post)
    events.drain()
    for job in jobs.all_jobs().values():
        job.run()
    assert visitor.api("GET", "posts/1/")["comment_count"] == 3
    assert fsck.check() == []


@pytest.mark.parametrize("runs", [1, 2], ids=["once", "again after being cut short"])
def test_format_3_rereads_what_format_2_stored_as_it_was_typed(yolonews, redis, runs):
    """The fixture has links, bans and mutes that format 2's rules got wrong."""
    with ZipFile(path := FIXTURES / "format-2-typed.zip") as backup:
        made = json.loads(backup.read("manifest.json"))["time"]
    with clock.at(made + 60):
        yolonews("restore", path)
        for _ in range(runs - 1):
            redis.set("schema.version", 2)
            schema.migrate(lambda _: None)
        bob, mona = signed_in("bob"), signed_in("mona")

        assert bob.ids("link/discussions/?url=https://example.org/a") == [1]
        assert bob.ids("link/discussions/?url=https://gitlab.com/g/t/-/raw/n.md?ref=main") == [2]
        assert bob.ids("link/discussions/?url=https://gitlab.com/g/t/-/raw/n.md?ref=v2") == []
        again = {"title": "Again", "url": "https://example.org/bad"}
        assert bob.api("POST", "posts/", again, status=403)["code"] == "removed_link"
        assert bob.api("GET", "posts/4/")["title"] == "Invoice gnp.exe"
        bob.api("GET", "news/6/", status=404)
        assert mona.results("moderation/reports/")[0]["target"]["text"] == "Reported words."
        banned = [ban["domain"].partition(".")[0] for ban in mona.results("moderation/domains/")]
        assert banned == ["c", "casino", "d", "loans", "plain"]
        muted = [mute["value"] for mute in bob.results("me/mutes/")]
        assert muted == ["ads.example", "a", "b", "alice", "bitcoin", "nft"]


@pytest.fixture(params=["backup", "backup, migrated twice", "export"])
def in_every_state(request, yolonews, redis, settings):
    """The village as version 0.1 stored it, and bob's posts, each titled after its state."""
    with ZipFile(backup := FIXTURES / "format-3-states.zip") as archive:
        made = json.loads(archive.read("manifest.json"))["time"]
    with clock.at(made + 60):
        if request.param == "export":
            yolonews("import", FIXTURES / "export-0476dd2.zip")
        else:
            yolonews("restore", backup)
        if "twice" in request.param:
            redis.set("schema.version", 3)
            schema.migrate(lambda _: None)
        events.drain()
        yield
        assert fsck.check() == []


@pytest.mark.leaves_damage  # by today's clock
def test_format_4_files_links_and_tags_anew_and_stores_languages(in_every_state, visitor, settings):
    settings.LANGUAGE = "fr"

    assert titles(signed_in("bob"), "link/discussions/?url=https://example.org/News/") == [
        "Default page"
    ]
    assert titles(visitor, "tags/izmir/posts/") == ["Plain tag", "Default page"]
    assert {post["language"] for post in visitor.results("posts/?sort=latest")} == {"en"}
    assert len(signed_in("mona").results("moderation/reports/")) == 3


@pytest.mark.leaves_damage  # by today's clock
def test_format_4_keeps_what_was_hidden_and_what_was_not(in_every_state, visitor):
    bob, carol, mona = map(signed_in, ("bob", "carol", "mona"))
    said = {comment["text"] for comment in visitor.results("comments/")}

    assert {"Under Removed", "Under Deleted", "Under Zeppelin", "Pending comment"} <= said
    assert not {"Under Reported", "Under Edited", "Reported comment"} & said
    assert not any("casino" in text for text in said)
    visitor.api("GET", "comments/32/", status=404)
    assert bob.api("GET", "comments/32/")["held"]
    assert titles(visitor, "domains/two.example/posts/") == ["Zeppelin"]
    assert titles(carol, "feed/")[0] == "Pending"
    carol.api("POST", "posts/", {"title": "Again", "url": "https://example.org/held"}, status=409)

    waiting = [each["key"] for each in mona.results("moderation/queue/") if each["cause"]]
    mona.api("POST", "moderation/queue/", {"items": waiting, "action": "accept"})
    events.drain()

    assert len(waiting) == 7
    assert visitor.api("GET", "posts/28/")["comment_count"] == 6
    assert [note["kind"] for note in carol.results("me/notifications/")[:3]] == ["mention"] * 3
