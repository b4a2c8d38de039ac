import json
import re

import feedparser
import pytest
from django.conf import settings

from tests.support.lobsters import LONG_PASSWORD
from yolonews.core.store import schema

from .conftest import signed_in

REDIRECTS = {
    "/s/sto001": "/posts/1/tides",
    "/s/sto001/any_slug": "/posts/1/tides",
    "/stories/sto001": "/s/sto001",
    "/c/com001": "/comments/6/thread",
    "/s/sto001/tides/comments/com001": "/c/com001",
    "/~x": "/users/x",
    "/u/ERIC": "/users/Erik",
    "/users/eric": "/users/Erik",
    "/~x/threads": "/users/x/comments",
    "/~x/stories/page/2": "/users/x",
    "/newest/x": "/~x",
    "/t/sea,rant/page/2": "/tags/sea%2Crant",
    "/categories/nature": "/tags/sea",
    "/domains/example.org/page/2": "/domains/example.org",
    "/origins/example.org/someone": "/domains/example.org",
    "/newest": "/latest",
    "/newest/page/3": "/latest",
    "/recent": "/latest",
    "/top": "/best/week",
    "/top/3d": "/best/week",
    "/top/1m/page/2": "/best/month",
    "/top/20y": "/best/all",
    "/page/3": "/?cursor=50",
    "/moderations/page/2": "/modlog",
    "/search/tides": "/search?q=tides",
    "/stories/new?title=A": "/submit?title=A",
}
ELSEWHERE = """/threads /replies/unread /inbox/all /filters /u /users /hats /privacy /chat /saved/page/2 /hidden/page/2
    /upvoted /upvoted/stories /upvoted/comments /messages/sent /mod_mails /login/forgot_password /invitations/request
    /settings/2fa /avatars/x-100.png /story_image/sto001.png /comments/page/2 /comments/com001 /active/page/2 /@x
    /threads/x /~x/standing /top/1w/rss /top/rss /domain/example.org /domains/example.org.rss /s/sto005"""


@pytest.fixture
def moved(move_in):
    assert not move_in().failure


def answer(person, path):
    return person.browser.get(path, follow=True)


def test_pages_redirect_for_good(moved, visitor):
    answers = {path: visitor.browser.get(path) for path in REDIRECTS}
    root = signed_in("root")

    assert {path: got.get("Location") for path, got in answers.items()} == REDIRECTS
    assert {got.status_code for got in answers.values()} == {301}
    assert [
        path for path in [*REDIRECTS, *ELSEWHERE.split()] if answer(root, path).status_code != 200
    ] == []
    assert visitor.page("/s/sto001").css_first("#c6 > #c_com001")
    for path in (
        "/s/nosuch",
        "/c/sto001",
        "/~nobody",
        "/categories/none",
        "/s/sto003.json",
        "/saved.rss",
    ):
        assert answer(visitor, path).status_code == 404, path


def test_feeds_keep_their_addresses_and_their_items_ids(moved, visitor):
    def ids(path):
        return [
            entry.id.removeprefix(settings.SITE_URL)
            for entry in feedparser.parse(answer(visitor, path).content).entries
        ]

    assert ids("/newest.rss") == ids("/latest/rss") == ["/s/sto002", "/s/sto001"]
    for path in (
        "/t/sea.rss",
        "/~x/stories.rss",
        "/categories/nature.rss",
        "/active.rss",
    ):
        assert ids(path) == ["/s/sto001"], path
    assert ids("/domains/example.org.rss") == ["/s/sto005", "/s/sto001"]  # with a merged one
    assert ids("/rss") == ids("/top/1m/rss") == ids("/top/1m.rss") == ["/s/sto001", "/s/sto002"]
    assert ids("/comments.rss") == ["/c/com005", "/c/com003", "/c/com001"]
    assert ids("/~erik/comments.rss") == ["/c/com001"]
    assert ids("/rss?token=token2") == ids("/newest.rss?token=token2") == ["/s/sto001"]
    assert ids("/saved.rss?token=token6") == ["/s/sto002"]
    assert ids("/upvoted/stories.rss?token=token6") == ["/s/sto005", "/s/sto001"]

    signed_in("x", LONG_PASSWORD).api("DELETE", "me/feed-address/")
    for token in ("token2", "token4", "token5", "wrong"):
        assert answer(visitor, f"/rss?token={token}").status_code == 404


def test_clients_get_lobsters_shapes(moved, visitor):
    story = answer(visitor, "/s/sto001.json").json()
    comments = story.pop("comments")

    assert (
        answer(visitor, "/hottest.json").json()[0]
        == answer(visitor, "/t/sea.json").json()[0]
        == story
    )
    assert (story["submitter_user"], story["score"], story["tags"], story["comment_count"]) == (
        "x",
        7,
        ["sea"],
        3,
    )
    assert story["short_id_url"] == f"{settings.SITE_URL}/s/sto001"
    assert [
        (c["short_id"], c["parent_comment"], c["depth"], c["is_deleted"]) for c in comments[:3]
    ] == [
        ("com001", None, 0, False),
        ("com002", "com001", 1, True),
        ("com003", "com002", 2, False),
    ]
    assert "Oops" not in json.dumps(comments)
    assert answer(visitor, "/c/com001.json").json() == comments[0]
    assert answer(visitor, "/stories/url/all.json?url=http://example.org/1/").json() == [story]
    user = answer(visitor, "/~erik.json").json()
    assert (user["username"], user["karma"], user["is_moderator"], user["invited_by_user"]) == (
        "Erik",
        30,
        True,
        "root",
    )
    rant = answer(visitor, "/tags.json").json()[0]
    assert (rant["tag"], rant["hotness_mod"], rant["is_media"], rant["active"]) == (
        "rant",
        -0.25,
        True,
        False,
    )


def test_any_site_has_them_in_pages_of_25(alice, visitor):
    posts = [alice.submit(f"Story {n}", tags=["sea"]) for n in range(27)]
    alice.comment(posts[0])

    pages = [
        answer(visitor, path).json()
        for path in ("/newest.json", "/newest/page/2.json", "/newest.json?page=3")
    ]
    oldest = pages[1][-1]

    assert list(map(len, pages)) == [25, 2, 0]
    assert len(answer(visitor, "/page/2.json").json()) == 2
    [comment] = answer(visitor, f"/s/{oldest['short_id']}.json").json()["comments"]
    for url in (oldest["comments_url"], comment["short_id_url"]):
        assert "Story 0" in visitor.page(url.removeprefix(settings.SITE_URL)).text()
    assert [tag["tag"] for tag in answer(visitor, "/tags.json").json()] == ["sea"]


def test_its_own_story_pages_can_be_imported(moved, visitor, redis, bring_in):
    before = answer(visitor, "/s/sto001.json").json()
    redis.flushall()
    schema.migrate()

    outcome = bring_in(json.dumps(before, indent=2))

    after = answer(visitor, "/s/sto001.json").json()
    assert outcome == ("Added 1 post, 5 comments; 0 already there.", [], "")
    assert after["comments"] == before["comments"]
    for field in ("title", "score", "description_plain", "submitter_user", "tags", "created_at"):
        assert after[field] == before[field]


def test_an_origins_feed_has_only_that_origin(alice, visitor):
    for path in ("Alice/tool", "alice", "alice-else/tool", "bob/alice"):
        alice.submit(f"At {path}", url=f"https://forge.example/{path}")

    feed = visitor.browser.get("/origins/forge.example/alice.rss").text

    assert re.findall("<title>At (.*?)<", feed) == ["alice", "Alice/tool"]
