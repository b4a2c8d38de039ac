from ipaddress import ip_network

import pytest
from django.test import Client

from tests.support.people import PASSWORD
from tests.support.reading import texts

HERE, THERE, PROXY = "192.0.2.1", "192.0.2.2", "10.0.0.1"


@pytest.fixture(autouse=True)
def throttled(settings):
    settings.RATE_LIMITS = True


def post_from(address, route, name, password=PASSWORD, forwarded=""):
    body, headers = {"username": name, "password": password}, {"X-Forwarded-For": forwarded}
    client = Client(REMOTE_ADDR=address, headers=headers)
    return client.post(f"/api/{route}/", body, "application/json").status_code


def log_in(address, password=PASSWORD, name="alice"):
    return post_from(address, "auth/login", name, password)


def test_guessing_a_password_locks_out_the_guesser_and_not_the_owner(settings, alice):
    settings.SIGN_IN_RATE = "2/hour"

    assert [log_in(HERE, "wrong", name) for name in ("alice", "ALICE")] == [401, 401]
    assert (log_in(HERE), log_in(THERE)) == (429, 200)


def test_the_right_password_forgives_the_wrong_ones(settings, alice):
    settings.SIGN_IN_RATE = "2/hour"

    assert [log_in(HERE, password) for password in ("wrong", PASSWORD) * 2] == [401, 200] * 2


def test_one_address_cannot_try_many_names(settings):
    settings.SIGN_IN_ADDRESS_RATE = "2/hour"

    assert [log_in(HERE, name=f"name{n}") for n in range(3)] == [401, 401, 429]


def test_many_addresses_cannot_try_one_name(settings, alice):
    settings.SIGN_IN_NAME_RATE = "2/hour"

    assert [log_in(f"192.0.2.{n}", "wrong") for n in range(3)] == [401, 401, 429]


def test_the_current_password_cannot_be_guessed_from_a_stolen_session(settings, alice):
    settings.SIGN_IN_RATE = "1/hour"
    change = {"current_password": "wrong", "new_password": "a new password"}

    alice.api("POST", "me/password/", change, status=400)
    alice.api("POST", "me/password/", change, status=429)


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ((HERE, ""), (HERE, ""), 429),
        ((HERE, ""), (THERE, ""), 201),
        ((HERE, ""), (f"::ffff:{HERE}", ""), 429),
        (("2001:db8::1", ""), ("2001:db8::2", ""), 429),
        ((HERE, ""), (HERE, THERE), 429),
        ((PROXY, HERE), (PROXY, THERE), 201),
        ((PROXY, HERE), (PROXY, f"{THERE}, {HERE}"), 429),
    ],
)
def test_sign_ups_are_counted_by_true_address(settings, first, second, status):
    settings.SIGN_UP_RATE, settings.TRUSTED_PROXIES = "1/hour", [ip_network(PROXY)]

    assert post_from(first[0], "users", "dave", forwarded=first[1]) == 201
    assert post_from(second[0], "users", "dora", forwarded=second[1]) == status


def test_a_members_writes_share_one_allowance_and_reads_are_free(settings, alice, bob):
    settings.WRITE_RATE = "2/hour"
    post = alice.submit()
    alice.send("/users/bob/follow")

    refused = alice.request("POST", f"posts/{post['id']}/comments/", {"text": "Hi"})
    page = alice.send(f"/posts/{post['id']}/-/comment", text="Long work", status=429)

    assert (refused.status_code, refused.json()["code"]) == (429, "throttled")
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert (texts(page, "h1"), texts(page, "textarea")) == (["Not so fast"], ["Long work"])
    alice.page("/"), bob.vote(post)


def test_throttles_can_be_lifted_without_the_submit_interval(settings, alice):
    settings.RATE_LIMITS, settings.WRITE_RATE, settings.SUBMIT_INTERVAL = False, "1/hour", 900

    alice.comment(alice.submit())

    assert alice.api("POST", "posts/", {"title": "A"}, status=429)["code"] == "submitted_recently"
