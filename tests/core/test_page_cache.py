"""What visitors' cached pages may lag in, and what they may not."""

import gzip

import pytest
from django.middleware.csrf import _unmask_cipher_token

from posts.models import Post
from tests.support.people import PASSWORD
from tests.support.polls import accept, propose
from tests.support.reading import texts
from tests.support.round_trips import round_trips
from yolonews.core import clock
from yolonews.core.caching import Cache


@pytest.fixture
def post(alice):
    return alice.submit("Tides explained", url="https://example.org/tides", tags=["sea"])


def test_a_cached_page_takes_one_trip(visitor, post):
    first = visitor.browser.get("/")

    with round_trips() as trips:
        second = visitor.browser.get("/")

    assert (len(trips), second.content) == (1, first.content)
    assert second["Content-Security-Policy"] == first["Content-Security-Policy"]


def test_a_visitor_revalidates_by_etag(visitor, alice, post):
    known = {"If-None-Match": visitor.browser.get("/")["ETag"]}

    unchanged = visitor.browser.get("/", headers=known)
    alice.submit("Another")

    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert visitor.browser.get("/", headers=known).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/posts/", "/login"])
def test_answers_are_compressed_for_those_who_ask(visitor, alice, post, path):
    alice.submit(text="Long enough. " * 100)

    compressed = visitor.browser.get(path, headers={"Accept-Encoding": "br, gzip"})
    plain = visitor.browser.get(path, headers={"Accept-Encoding": "gzip;q=0"})

    assert (
        len(gzip.decompress(compressed.content))
        == len(plain.content)
        > int(compressed["Content-Length"])
    )
    assert (compressed["Content-Encoding"], plain.get("Content-Encoding")) == ("gzip", None)
    assert "Accept-Encoding" in compressed["Vary"]


@pytest.mark.parametrize(
    "path", ["/", "/latest", "/tags/sea", "/users/alice", "/posts/1/tides-explained"]
)
def test_a_removed_post_is_gone_on_the_next_request(visitor, mona, post, path):
    assert "Tides explained" in visitor.page(path).html

    mona.api("POST", "moderation/posts/1/remove/", {})

    assert "Tides explained" not in visitor.page(path).html


@pytest.mark.parametrize(
    "list_of_comments", ["/comments", "/posts/1/tides-explained", "/users/bob/comments"]
)
def test_comments_come_and_go_at_once(visitor, bob, post, list_of_comments):
    visitor.page(list_of_comments)

    comment = bob.comment(post, "High water")
    assert texts(visitor.page(list_of_comments), ".comment .prose") == ["High water"]

    bob.api("DELETE", f"comments/{comment['id']}/")
    assert texts(visitor.page(list_of_comments), ".comment .prose") == []


def test_a_vote_shows_at_once_to_members_and_after_the_lifetime_to_visitors(
    settings, visitor, bob, post
):
    visitor.page("/")

    bob.vote(post)

    assert texts(bob.page("/"), ".score") == ["2"]
    assert texts(visitor.page("/"), ".score") == ["1"]
    with clock.at(clock.now() + settings.PAGE_CACHE_LIFETIME):
        assert texts(visitor.page("/"), ".score") == ["2"]


def test_a_new_order_reaches_visitors_after_the_lifetime(settings, visitor, bob, carol, post):
    bob.submit("A newer story")
    assert texts(visitor.page("/"), ".title") == ["A newer story", "Tides explained"]

    carol.vote(post)
    Post.objects.rerank()

    with clock.at(clock.now() + settings.PAGE_CACHE_LIFETIME):
        assert texts(visitor.page("/"), ".title") == ["Tides explained", "A newer story"]


def test_by_default_that_lag_is_under_five_seconds():
    from yolonews import settings as defaults

    assert 0 < defaults.PAGE_CACHE_LIFETIME < 5


@pytest.mark.parametrize("path", ["/", "/posts/1/tides-explained", "/comments"])
def test_nobody_gets_anothers_votes_token_or_name(visitor, bob, carol, alice, post, path):
    bob.vote(post), bob.vote(alice.comment(post))

    for _ in range(2):
        bobs, anonymous, carols = (reader.page(path) for reader in (bob, visitor, carol))

        assert bobs.css('[aria-pressed="true"]')
        for page in (anonymous, carols):
            assert not page.css('[aria-pressed="true"]')
            assert "bob" not in page.text()
        assert not anonymous.css("[name=csrfmiddlewaretoken]")
        assert carols.body.attributes["data-user"] == "carol"
    assert not visitor.browser.cookies
    assert bob.browser.get(path)["Cache-Control"] == "private, no-cache"


@pytest.mark.parametrize("path", ["/", "/polls", "/posts/1"])
def test_a_ballot_carries_only_its_readers_token(visitor, alice, bob, mona, path):
    accept(mona, propose(alice))
    visitor.page("/login")  # which gives a visitor a token

    def secrets_shown_to(reader):
        page = reader.page(path)
        assert page.css(".ballot")
        fields = page.css("[name=csrfmiddlewaretoken]")
        return {_unmask_cipher_token(field.attributes["value"]) for field in fields}

    for member in (alice, bob, alice):
        assert secrets_shown_to(member) == {member.browser.cookies["csrftoken"].value}
        assert secrets_shown_to(visitor) == set()


def test_a_notice_reaches_only_the_visitor_it_is_for(bob, visitor, post):
    visitor.page("/")

    assert texts(bob.send("/logout/everywhere"), ".notice") == [
        "You are signed out on every device."
    ]
    assert texts(visitor.page("/"), ".notice") == []


def test_a_write_that_no_visitor_sees_leaves_their_pages_cached(visitor, alice, bob, post):
    paths = ("/", "/users/alice", post["path"])
    for path in paths:
        visitor.browser.get(path)

    bob.api("POST", "boards/free/messages/", {"text": "Hello"})
    bob.api("PUT", "me/mutes/tag/sea/")
    bob.api("POST", "reports/", {"kind": "post", "id": post["id"], "reason": "Wet."})
    visitor.api("POST", "auth/login/", {"username": "bob", "password": PASSWORD})

    with round_trips() as trips:
        for path in paths:
            visitor.browser.get(path)
    assert len(trips) == len(paths)


def test_a_follow_outdates_profiles_alone(visitor, alice, bob, post):
    visitor.page("/"), visitor.page("/users/alice")

    bob.api("PUT", "users/alice/follow/")

    with round_trips() as trips:
        visitor.page("/")
    assert len(trips) == 1
    assert "1 follower" in visitor.page("/users/alice").text()


def test_a_crawl_does_not_push_out_what_is_read_again():
    cache = Cache(megabytes=1)
    cache.put("popular", "page", 1000)
    cache.get("popular")

    for number in range(10_000):
        cache.put(number, "page", 1000)

    assert (cache.get("popular"), cache.get(0), cache.get(9999)) == ("page", None, "page")


def test_only_a_visitors_page_may_be_kept_by_a_proxy(alice, visitor, settings):
    post = alice.submit()

    for path in ("/", post["path"], "/users/alice"):
        shared = visitor.browser.get(path)
        assert shared["Cache-Control"] == "public, max-age=0, s-maxage=3"
        assert "Cookie" in shared["Vary"]
        assert "private" in alice.browser.get(path)["Cache-Control"]
    assert "private" in visitor.browser.get("/login")["Cache-Control"]
    settings.SHARED_CACHE_LIFETIME = 0
    assert visitor.browser.get("/latest")["Cache-Control"] == "no-cache"
