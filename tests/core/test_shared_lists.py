"""Members share the ranking and the home page, each process its own copy. None of it may lag."""

import pytest

from posts.models import Post
from tests.support import polls
from tests.support.reading import texts
from yolonews.core import clock


@pytest.fixture
def post(alice):
    return alice.submit("Tides explained", tags=["sea"])


def shown(reader, field, selector):
    """From the API and from the page, which keep their copies apart."""
    listed = [str(post[field]) for post in reader.results("posts/")]
    assert texts(reader.page("/"), selector) == listed
    return listed


def titles(reader):
    return shown(reader, "title", ".title")


def test_a_vote_and_its_withdrawal_show_on_the_next_request(bob, carol, post):
    for value, score in ((0, "1"), (1, "2"), (0, "1")):
        bob.vote(post, value)

        assert shown(carol, "score", ".score") == shown(bob, "score", ".score") == [score]
        assert [reader.results("posts/")[0]["my_vote"] for reader in (bob, carol)] == [value, 0]


def test_a_removal_holds_on_the_next_request(bob, mona, post):
    assert titles(bob) == ["Tides explained"]

    mona.api("POST", "moderation/posts/1/remove/", {})

    assert titles(bob) == []


def test_a_new_ranking_shows_on_the_next_request(alice, bob, post):
    with clock.at(clock.now() - 5 * 3600):
        bob.vote(alice.submit("Older, but liked"))
    Post.objects.rerank()
    assert titles(bob) == ["Tides explained", "Older, but liked"]

    with clock.at(clock.now() + clock.DAY):
        Post.objects.rerank()

    assert titles(bob) == ["Older, but liked", "Tides explained"]


def test_a_mute_is_its_readers_alone_and_holds_at_once(bob, carol, post):
    titles(bob)

    bob.api("PUT", "me/mutes/tag/sea/")
    assert (titles(bob), titles(carol)) == ([], ["Tides explained"])

    bob.api("DELETE", "me/mutes/tag/sea/")
    assert titles(bob) == ["Tides explained"]


def test_unread_counts_follow_comments_deletions_and_readings(alice, bob, carol, post):
    def unread():
        return [reader.results("posts/")[0]["new_comments"] for reader in (bob, carol)]

    bob.page(post["path"])
    first = alice.comment(post)
    assert unread() == [1, 0]

    carol.page(post["path"]), alice.comment(post)
    assert unread() == [2, 1]

    alice.api("DELETE", f"comments/{first['id']}/")
    assert unread() == [1, 1]

    bob.page(post["path"])
    assert unread() == [0, 1]


def test_the_headlines_vote_and_the_polls_answer_are_each_readers_own(
    alice, bob, carol, mona, post
):
    poll = polls.accept(mona, polls.propose(alice))
    mona.api("PUT", "moderation/posts/1/headline/")
    bob.vote(post)
    bob.api("POST", f"polls/{poll['id']}/answer/", {"answer_id": poll["answers"][1]["id"]})

    for _ in range(2):
        bobs, carols = bob.page("/"), carol.page("/")

        assert bobs.css('.featured [aria-pressed="true"]')
        assert [bool(row.css(".kind")) for row in bobs.css(".results li")] == [False, True]
        assert not carols.css('[aria-pressed="true"], .results')


def test_a_change_made_by_hand_shows_after_the_lifetime(settings, redis, bob, post):
    bob.page("/")

    redis.set("nodes/ppp", post["id"])

    with clock.at(clock.now() + settings.PAGE_CACHE_LIFETIME):
        assert texts(bob.page("/"), ".featured .title") == ["Tides explained"]
