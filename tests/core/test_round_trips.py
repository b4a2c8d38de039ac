"""The trips to Redis that a request takes, which must not grow with what it shows."""

import pytest

from tests.support.people import Person
from tests.support.round_trips import round_trips
from yolonews.core import clock
from yolonews.core.background import events

# The path, then the trips for a visitor and for a member. Post 1 has the comments, from 2 on.
# The member has voted on those, and reading the votes takes a trip.
PAGES = [
    ("/", 1, 1),
    ("/latest", 1, 1),
    ("/active", 1, 1),
    ("/best", 1, 1),
    ("/timeline", None, 1),
    ("/saved", None, 1),
    ("/dashboard", None, 3),
    ("/tags/redis", 1, 1),
    ("/domains/example.org", 1, 1),
    ("/posts/1/a-story", 1, 2),
    ("/comments/2", 1, 2),
    ("/comments", 1, 1),
    ("/users/alice", 1, 1),
    ("/users/alice/comments", 1, 1),
    ("/users/alice/followers", 4, 5),
    ("/api/posts/", 1, 1),
    ("/api/posts/1/", 1, 1),
    ("/api/posts/1/comments/", 1, 2),
    ("/api/feed/", None, 1),
]


def fill(alice, bob, size):
    post = alice.submit(url="https://example.org/", tags=["redis"])
    comment = None
    for n in range(size):
        comment = alice.comment(post, f"Number {n}, @bob", parent=comment)
        bob.vote(comment)
        bob.vote(alice.submit(url=f"https://example.org/{n}", tags=["redis"], text="For @bob"))
        Person.join(f"fan{n}").api("PUT", "users/alice/follow/")
    bob.api("PUT", "users/alice/follow/")
    bob.api("PUT", "me/mutes/word/crypto/")
    events.drain()


def trips_of(act, *arguments):
    with round_trips() as trips:
        act(*arguments)
    return trips


def mismatch(label, trips, pinned):
    lines = [f"{label} took {len(trips)} round trips, not {pinned}:", *trips]
    return [] if len(trips) == pinned else ["\n    ".join(lines)]


@pytest.mark.parametrize("size", [1, 35])
def test_each_page_takes_its_pinned_number_of_round_trips(redis, alice, bob, visitor, size):
    fill(alice, bob, size)
    redis.script_flush()  # whichever tests have run before
    mismatches = []

    for path, *pinned in PAGES:
        for reader, count in zip((visitor, bob), pinned, strict=True):
            if count:
                reader.page(path)  # loads scripts, fills caches and records the reading
                visitor.browser.cookies["messages"] = ""  # with it, they get no cached page
                trips = trips_of(reader.page, path)
                mismatches += mismatch(f"{path} for {reader.name or 'a visitor'}", trips, count)

    assert not mismatches, "\n".join(mismatches)


def test_posts_that_a_process_has_not_seen_cost_one_more_trip_in_all(redis, alice, visitor):
    posts = [alice.submit() for _ in range(30)]
    visitor.page("/latest")
    for post in posts:
        redis.hset(f"post:{post['id']}", "version", "changed-elsewhere")

    trips = trips_of(visitor.page, "/latest?uncached")

    assert len(trips) == 4, "\n".join(trips)


def test_a_vote_is_one_trip_after_the_one_that_identifies_the_voter(alice, bob):
    post = alice.submit()
    bob.vote(post)

    trips = trips_of(bob.vote, post, 0)

    assert len(trips) == 2, "\n".join(trips)


def test_noting_a_tokens_use_costs_its_own_trip_and_no_other(alice, bob):
    alice.submit()
    noon = clock.now() // clock.DAY * clock.DAY + 1.5 * clock.DAY

    for minutes in (0, 2, 4):  # the first ones load scripts, and count the day's visit
        with clock.at(noon + 60 * minutes):
            trips = trips_of(bob.page, "/latest")

    assert len(trips) == 2, "\n".join(trips)
