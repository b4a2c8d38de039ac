"""What a host may store and ask for, and what waits."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache

from tests.support.fediverse import Remote, id_of
from yolonews.core import clock
from yolonews.core.background import events
from yolonews.core.store.manager import digest

from .conftest import comments, read, texts
from .steps import mirrored


@pytest.mark.parametrize("kind", ["undoing", "deleting", "removing"])
def test_a_host_that_has_no_room_adds_nothing(ada, alice, mike, followed, settings, redis, kind):
    post, page = alice.submit(section="sea"), mike.create(mike.page(followed))
    settings.FEDERATION_MEMORY = 0

    def size():
        events.drain()
        return redis.xlen("federation.letters") + len(ada.results("moderation/log/?limit=100"))

    before = size()
    for _each in range(10):
        if kind == "undoing":
            mike.send("Undo", mike.activity("Like", id_of(post)))
        else:
            more = {"summary": "Why"} if kind == "removing" else {}
            mike.send("Undo", mike.send("Delete", page["id"], **more))

    assert size() - before <= 2


def test_a_vote_that_changes_nothing_is_not_passed_on(alice, mike, far, followed):
    post = alice.submit(section="sea")
    far.received()

    for _each in range(5):
        mike.send("Like", id_of(post))

    assert far.summary() == ["Announce Like"]


def test_a_host_that_has_no_room_has_no_more_keys_kept_for_long(alice, micro, settings, redis):
    post, people = alice.submit(), [Remote(micro, f"mike{n}") for n in range(5)]
    settings.FEDERATION_MEMORY = 0.001
    people[0].create(people[0].note(id_of(post)))

    for each in people[1:]:
        each.send("Like", id_of(post))

    assert sorted(cache.ttl(f"peer:{digest(each.id)}") > clock.HOUR for each in people) == [
        False
    ] * 4 + [True]


def test_long_ids_count_against_a_hosts_room(ada, alice, mike, micro, redis):
    post, long = alice.submit(), f"{micro.url}/{'x' * 1700}"
    note = mike.note(id_of(post), id=f"{long}/id", url=f"{long}/page")

    mike.send("Create", note, id=f"{long}/activity")

    stored = redis.memory_usage(f"comment:{comments(alice, post)[0]['id']}")
    assert ada.api("GET", f"moderation/hosts/{micro.host}/")["bytes"] >= stored


def test_an_erased_account_gives_its_words_room_back(ada, alice, mike, micro):
    mike.create(mike.note(id_of(alice.submit()), "word " * 3000))

    mike.send("Delete", mike.id)
    events.drain()

    assert ada.api("GET", f"moderation/hosts/{micro.host}/")["bytes"] < 5000


def test_what_is_acknowledged_while_the_site_is_read_only_is_not_lost(ada, alice, mike):
    post = alice.submit()
    ada.api("PATCH", "site/", {"read_only": True})
    notes = [mike.note(id_of(post), f"Note {n}", padding="x" * 900_000) for n in range(8)]
    answers = [mike.post(mike.activity("Create", note)).status_code for note in notes]
    events.drain()
    ada.api("PATCH", "site/", {"read_only": False})

    with clock.at(clock.now() + clock.HOUR):
        events.drain()

    assert len(texts(alice, post)) == answers.count(202)


def test_a_vote_that_had_to_wait_does_not_replace_a_later_one(ada, alice, mike):
    post = alice.submit()
    ada.api("PATCH", "site/", {"read_only": True, "remote_votes": True})
    mike.send("Like", id_of(post))
    ada.api("PATCH", "site/", {"read_only": False})
    mike.send("Dislike", id_of(post))
    assert read(alice, post)["score"] == 0

    with clock.at(clock.now() + clock.HOUR):
        events.drain()

    assert read(alice, post)["score"] == 0


def test_a_dead_host_is_not_asked_again_for_each_of_its_announced_votes(
    visitor, fay, micro, community
):
    page, _post = mirrored(community, fay, visitor)
    voters = [Remote(micro, f"mike{n}") for n in range(10)]
    for each in voters:
        micro.withdraw(each.document, 503)

    community.announce(*(each.activity("Like", page["id"]) for each in voters))

    assert len(micro.requests) <= 3


def test_a_slow_host_does_not_take_every_place_for_fetching_keys(alice, fay, mike, micro, settings):
    post, asked, done, settings.RUSH_PATIENCE = alice.submit(), Semaphore(0), Event(), 0.1
    micro.serve(urlsplit(mike.id).path, lambda _request: (asked.release(), done.wait(4)))

    with ThreadPoolExecutor() as threads:
        for _each in range(2):
            threads.submit(mike.post, mike.activity("Like", id_of(post)))
            asked.acquire(timeout=1)
        status = fay.post(fay.activity("Like", id_of(post))).status_code
        done.set()

    assert status == 202
