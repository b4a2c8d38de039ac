import bz2
import json

import pytest
import pyzstd

from tests.importing.test_discourse import landing
from tests.support.people import PASSWORD

THEN = 1_500_000_000


def item(id_, author="Ann", **more):
    return {
        "id": id_,
        "author": author,
        "subreddit": "tides",
        "created_utc": str(THEN),
        "score": 7,
    } | more


SUBMISSIONS = [
    item(
        "a1",
        title="Ebb &amp; flow",
        selftext="&gt; So\n\n&gt;!low!&lt;",
        is_self=True,
        link_flair_text="Big News",
    ),
    item(
        "a2",
        title="Secret spam",
        selftext="",
        url="https://spam.example/",
        removed_by_category="moderator",
    ),
    item(
        "a3",
        title="Secret regret",
        selftext="Secret",
        _meta={"was_deleted_later": True, "removal_type": "deleted"},
    ),
    item("a4", title="Secret twice", selftext="[removed]", retrieved_on=1),
    item("a4", title="Secret twice", selftext="Secret", retrieved_on=2),
]
COMMENTS = [
    item("c2", "Ben", body="Deeper", link_id="t3_a1", parent_id="t1_c1"),
    item("c1", "[deleted]", body="[removed]", link_id="t3_a1", parent_id="t3_a1"),
    item("c3", body="Its parent is lost", link_id="t3_a1", parent_id="t1_zz", score=1),
]


def lines(items):
    return "\n".join(map(json.dumps, items)).encode()


def with_a_long_window(content):
    packer = pyzstd.ZstdCompressor({pyzstd.CParameter.windowLog: 31})
    return packer.compress(content) + packer.flush()


@pytest.fixture
def moved(command, tmp_path):
    (tmp_path / "tides_comments.zst").write_bytes(with_a_long_window(lines(COMMENTS)))
    (tmp_path / "tides_submissions.bz2").write_bytes(bz2.compress(lines(SUBMISSIONS)))
    outcome = command("import", tmp_path)
    assert not outcome.failure, outcome


def test_times_scores_threads_and_flair_come_and_what_was_gone_stays_so(moved, visitor):
    [story] = visitor.results("posts/?sort=latest")
    comments = visitor.results(f"posts/{story['id']}/comments/")

    assert [story[n] for n in ("title", "score", "tags", "author")] == [
        "Ebb & flow",
        7,
        ["big-news"],
        "Ann",
    ]
    assert story["created_at"].startswith("2017-07-14")
    assert visitor.page(story["path"]).css_first("details p").text() == "low"
    assert [(each["text"], each["depth"]) for each in comments] == [
        ("", 0),
        ("Deeper", 1),
        ("Its parent is lost", 0),
    ]
    assert "Secret" not in visitor.page("/users/Ann").text()
    assert landing(visitor, "/r/Tides/comments/a1/ebb_flow/") == story["path"]
    assert (
        landing(visitor, "/r/tides/comments/a1/ebb_flow/c2/")
        == f"/comments/{comments[1]['id']}/thread"
    )


def test_a_later_file_withdraws_what_was_removed_since(moved, bring_in, visitor):
    bring_in([SUBMISSIONS[0] | {"selftext": "[removed]"}])

    assert visitor.results("posts/?sort=latest") == []


def test_an_admin_hands_an_account_to_its_owner(moved, ada, inbox, visitor):
    ada.api("PATCH", "moderation/users/Ben/", {"email": "ben@example.org", "password": PASSWORD})
    visitor.api("POST", "auth/password-reset/", {"email": "ben@example.org"})
    visitor.send(inbox.link(), password=PASSWORD)

    assert visitor.api("POST", "auth/login/", {"username": "Ben", "password": PASSWORD})["token"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (with_a_long_window(lines(SUBMISSIONS))[:-9], "Can't read"),
        (lines([*SUBMISSIONS, item("b1", title="Other", subreddit="rivers")]), "r/rivers"),
    ],
    ids=["cut short", "two subreddits"],
)
def test_a_file_is_never_half_read(bring_in, redis, content, cause):
    assert cause in bring_in(content).failure
    assert not redis.exists("users.last_id")


def test_an_admins_redirect_comes_before_the_sites_own_routes(ada, visitor):
    def add(path, to, **options):
        return ada.api("POST", "site/redirects/", {"path": path, "to": to}, **options)

    made = add("https://old.example/Show/", "/latest")
    add("/forum/*/page-<number>", "/tags/$1")
    for path, to in (
        ("/login", "/latest"),
        ("/a", "https://example.org"),
        ("/latest", "/show"),
        ("/b/*", "/b/$1"),
    ):
        add(path, to, status=400)

    assert [landing(visitor, path) for path in ("/show", "/forum/sea/page-2", "/forum/sea")] == [
        "/latest",
        "/tags/sea",
        404,
    ]
    ada.api("DELETE", f"site/redirects/{made['id']}/")
    assert landing(visitor, "/show") == 200
