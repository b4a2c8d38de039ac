"""What a request sends ahead is a guess from an earlier one. No guess may change an answer."""

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from tests.support.reading import texts
from tests.support.round_trips import round_trips
from yolonews.core import store
from yolonews.core.store import ahead


def about_mark(reader_id, name):
    return [("HGET", "site.settings", f"{name}:{reader_id}")]


def serve(reader_id, view):
    """Gives what the view gave, and the number of trips."""
    results = []

    def respond(request):
        ahead.first_trip(reader_id, ("PING",))
        results.append(view())
        return HttpResponse()

    with round_trips() as trips:
        ahead.remember_questions(respond)(RequestFactory().get("/somewhere"))
    return results[0], len(trips)


@pytest.fixture
def marks(redis):
    redis.hset("site.settings", mapping={"name:1": "one", "name:2": "two", "notice:2": "notice"})
    serve(1, lambda: ahead.ask(1, (about_mark, "name")))


def test_the_next_reader_gets_their_own_replies_in_one_trip(marks):
    assert serve(2, lambda: ahead.ask(2, (about_mark, "name"))) == ([["two"]], 1)


def test_another_question_or_another_reader_gets_no_guessed_reply(marks):
    assert serve(1, lambda: ahead.ask(2, (about_mark, "name"))) == ([["two"]], 2)
    serve(1, lambda: ahead.ask(1, (about_mark, "name")))
    assert serve(2, lambda: ahead.ask(2, (about_mark, "notice"))) == ([["notice"]], 2)


@pytest.mark.parametrize("send", [store.pipelined, lambda c: store.client().execute_command(*c)])
def test_a_request_reads_what_it_has_written(marks, send):
    def view():
        send(("HSET", "site.settings", "name:1", "changed"))
        return ahead.ask(1, (about_mark, "name"))

    assert serve(1, view) == ([["changed"]], 3)


def test_a_long_search_is_not_remembered(marks):
    def view():
        return [ahead.read(*[("PING",)] * 150) for _ in range(3)]

    serve(1, view)

    assert serve(1, view)[1] == 3


def test_a_page_survives_redis_forgetting_its_scripts(alice, bob, redis):
    alice.submit("Tides")
    bob.page("/latest")
    redis.script_flush()

    assert texts(bob.page("/latest"), ".title") == ["Tides"]


def test_readers_of_one_address_each_get_their_own_votes_and_mutes(alice, bob, carol):
    tides, _ferries = alice.submit("Tides"), alice.submit("Ferries")
    bob.vote(tides)
    carol.api("PUT", "me/mutes/word/tides/")

    for path in ("/", "/latest") * 2:
        mine, hers = bob.page(path), carol.page(path)
        assert (len(mine.css("[aria-pressed=true]")), texts(hers, ".title")) == (1, ["Ferries"])
        assert not hers.css("[aria-pressed=true]")


def test_a_token_that_has_ended_gets_the_visitors_page(alice, bob):
    post = alice.submit()
    bob.vote(post)
    bob.page(post["path"]), bob.page(post["path"])
    bob.api("POST", "auth/logout/")

    page = bob.page(post["path"])

    assert not page.css("[aria-pressed], body[data-user], #act")
