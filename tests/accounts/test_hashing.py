import threading

import pytest
from django.contrib.auth.hashers import make_password

from accounts import passwords
from tests.support.authenticator import Authenticator
from tests.support.concurrency import at_once
from tests.support.people import PASSWORD, Person
from yolonews import settings as shipped
from yolonews.core.errors import Unavailable
from yolonews.core.http.concurrency import Limiter


def log_in(password=PASSWORD, status=200, **more):
    body = {"username": "alice", "password": password, **more}
    return Person().api("POST", "auth/login/", body, status=status)


def test_an_old_hash_becomes_argon2_at_sign_in(alice, settings):
    settings.PASSWORD_HASHERS = shipped.PASSWORD_HASHERS
    log_in("wrong", 401)
    assert alice.user.password_hash.startswith("pbkdf2_sha256$")

    at_once(3, lambda _: log_in())

    assert alice.user.password_hash.startswith("argon2$argon2id$")
    assert make_password(PASSWORD).startswith("argon2$")
    alice.api("GET", "me/")
    log_in()


def test_a_sign_in_that_would_hold_a_thread_too_long_is_turned_away_uncounted(alice, settings):
    settings.RUSH_PATIENCE, settings.RATE_LIMITS, settings.SIGN_IN_RATE = 0, True, "1/hour"

    with passwords.hashing:
        assert [log_in(status=503)["code"] for _ in range(3)] == ["busy"] * 3
        Person().send("/signup", username="dora", password=PASSWORD, status=503)
        alice.page("/")

    log_in()


def test_only_the_start_of_a_rush_queues(settings):
    settings.RUSH_PATIENCE = 0.05
    limiter, waits = Limiter(1, "Busy."), []

    class Watched(threading.BoundedSemaphore):
        def acquire(self, blocking=True, timeout=None):
            waits.extend([timeout] * blocking)
            return super().acquire(blocking, timeout)

    limiter._places = Watched(1)
    with limiter:
        for _ in range(3):
            with pytest.raises(Unavailable), limiter:
                pass

    assert waits == [pytest.approx(0.05), 0, 0]


@pytest.mark.parametrize("secret", ["password", "code"])
def test_guessing_is_throttled_on_a_full_redis_too(alice, redis, settings, secret):
    Authenticator(alice)
    settings.RATE_LIMITS, settings.SIGN_IN_RATE, settings.TWO_FACTOR_RATE = True, "2/hour", "2/hour"
    redis.config_set("maxmemory", 1)
    try:
        for status in (401, 401, 429):
            log_in(status=status, **{secret: "wrong"})
    finally:
        redis.config_set("maxmemory", 0)


def test_no_guess_is_checked_while_none_can_be_counted(alice, redis, settings):
    settings.RATE_LIMITS = True
    redis.config_set("min-replicas-to-write", 1)
    try:
        assert log_in("wrong", 503) == log_in(PASSWORD, 503)
    finally:
        redis.config_set("min-replicas-to-write", 0)
