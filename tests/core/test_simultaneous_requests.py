from collections import Counter

import pytest

from tests.support.concurrency import at_once
from tests.support.people import PASSWORD, Person

CROWD = 50


def statuses(act):
    return Counter(at_once(CROWD, lambda n: act(n).status_code))


@pytest.fixture
def crowd():
    return [Person.join(f"member{n}") for n in range(CROWD)]


def test_one_name_makes_one_account(redis, visitor):
    def sign_up(n):
        name = ("dave", "Dave", "DAVE")[n % 3]
        return visitor.request("POST", "users/", {"username": name, "password": PASSWORD})

    assert statuses(sign_up) == {201: 1, 409: 49}
    assert redis.get("users.last_id") == "1"


def test_one_link_makes_one_post(crowd, visitor):
    def submit(n):
        body = {"title": "Mine", "url": f"https://example.org/one?utm_source={n}"}
        return crowd[n].request("POST", "posts/", body)

    assert statuses(submit) == {201: 1, 409: 49}
    assert len(visitor.ids("posts/")) == 1


def test_one_user_makes_one_post_in_fifteen_minutes(settings, alice):
    settings.SUBMIT_INTERVAL = 900

    assert statuses(lambda n: alice.request("POST", "posts/", {"title": f"Number {n}"})) == {
        201: 1,
        429: 49,
    }
    assert len(alice.ids("posts/")) == 1


@pytest.mark.parametrize(("noun", "score"), [("posts", 2), ("comments", 1)])
def test_one_voter_makes_one_vote(alice, bob, noun, score):
    post = alice.submit()
    item = post if noun == "posts" else alice.comment(post)

    assert set(at_once(CROWD, lambda _: bob.vote(item)["score"])) == {score}
    assert alice.api("GET", "me/")["pending_karma"] == 1


def test_every_voter_is_counted(alice, crowd):
    post = alice.submit()

    scores = at_once(CROWD, lambda n: crowd[n].vote(post)["score"])

    assert sorted(scores) == list(range(2, CROWD + 2))


def test_one_idempotency_key_makes_one_comment(alice):
    route = f"posts/{alice.submit()['id']}/comments/"

    made = at_once(
        CROWD, lambda _: alice.api("POST", route, {"text": "Hi"}, **{"Idempotency-Key": "k"})["id"]
    )

    assert list(set(made)) == alice.ids(route)
