"""What the site does about each answer of a mail server (RFC 5321)."""

import threading
from itertools import pairwise

import pytest

from tests.support.sites import eventually
from yolonews.core import clock
from yolonews.core.background import events, queues

MINUTE = 60


@pytest.fixture(autouse=True)
def waiting_mail(alice, inbox):
    alice.set_email("alice@example.org")


def minutes_of_attempts(inbox, minutes):
    start, tried = clock.now(), []
    for minute in minutes:
        before = inbox.attempts
        with clock.at(start + minute * MINUTE + len(tried)):
            events.drain()
        tried += [minute] * (inbox.attempts - before)
    return tried


@pytest.mark.parametrize("step", ["recipient_reply", "reply"])
def test_a_refusal_for_good_is_tried_once_and_counted(inbox, ada, caplog, step):
    setattr(inbox, step, "550 No such user")

    assert minutes_of_attempts(inbox, [0, 1, 60, 600]) == [0]
    assert "550" in caplog.text
    assert ada.api("GET", "health/")["failed_events"] == 1


@pytest.mark.parametrize("step", ["recipient_reply", "reply"])
def test_a_refusal_for_now_is_tried_ever_less_often_for_days(inbox, alice, ada, step):
    setattr(inbox, step, "451 Try again later")

    tried = minutes_of_attempts(inbox, [*range(0, 200, 5), 4 * 24 * 60])

    gaps = [later - earlier for earlier, later in pairwise(tried)]
    assert (gaps == sorted(gaps), gaps[0], tried[-1]) == (True, 5, 4 * 24 * 60)
    assert len(tried) < 10
    health = ada.api("GET", "health/")
    assert (health["waiting_mails"], health["waiting_events"]) == (1, 0)
    setattr(inbox, step, "250 OK")
    with clock.at(clock.now() + 4.5 * clock.DAY):
        assert "confirmed" in alice.send(inbox.link()).text()


def test_after_five_days_it_is_given_up(inbox):
    inbox.reply = "451 Try again later"

    assert minutes_of_attempts(inbox, [0, 5 * 24 * 60 + 1, 6 * 24 * 60]) == [0, 5 * 24 * 60 + 1]


def test_a_slow_server_gets_one_copy(inbox, redis, settings, monkeypatch):
    monkeypatch.setattr(queues, "LEASE_SECONDS", 3)
    inbox.may_answer.clear()
    (worker := threading.Thread(target=events.drain)).start()
    eventually(lambda: inbox.attempts)
    ((task, first_lease),) = redis.zrange(queues.mail.key, 0, -1, withscores=True)

    eventually(
        lambda: clock.now() > first_lease and redis.zscore(queues.mail.key, task) > clock.now() + 1
    )
    assert (queues.mail.run_next(), events.claim_abandoned(0)) == (False, [])
    inbox.may_answer.set()
    worker.join()

    assert len(inbox.collect()) == 1
    assert settings.EMAIL_TIMEOUT >= 10 * MINUTE


def test_a_mail_that_was_taken_is_not_sent_again_for_a_rude_goodbye(inbox):
    inbox.goodbye = "no code at all"

    assert minutes_of_attempts(inbox, [0, 60]) == [0]


def test_the_mail_of_a_worker_that_died_is_sent_by_another(inbox):
    for event_id in events.claim_new():
        events.handle(event_id)
    queues.CLAIM(queue="mail", seconds=queues.LEASE_SECONDS)

    assert minutes_of_attempts(inbox, [0, 1, 2]) == [1]
