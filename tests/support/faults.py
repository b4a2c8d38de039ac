"""What the tests of faults share. `bin/faults` runs them in full, and with their time limits."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from celery import Celery
from django.conf import settings
from django.test import override_settings
from redis.exceptions import RedisError

from yolonews.core import keys, store
from yolonews.core.background import events
from yolonews.settings.redis_urls import database_after

from .sites import eventually

IN_FULL = bool(os.environ.get("FAULTS_IN_FULL"))
SEED = int(os.environ.get("FAULTS_SEED", 1))
# The board keeps every message, so that each can be looked for, and karma comes from votes alone.
RULES = {"BOARD_SIZE": 10**6, "VISIT_KARMA": 0}
OPTIONS = {**RULES, "SECRET_KEY": settings.SECRET_KEY, "RANK_INTERVAL": 1}

in_full = pytest.mark.skipif(not IN_FULL, reason="bin/faults runs it.")


def report(what, **figures):
    shown = {name: round(value, 2) for name, value in figures.items()}
    print(f"\n{what}:", ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in shown.items()))


def within(limit, seconds):
    """A machine that runs other tests too can keep no promise about time."""
    return seconds <= limit or not IN_FULL


def private_url(site):
    """Redis names its socket in its title."""
    command = ["ps", "-ww", "-o", "args=", "-p", str(site.pid_of("redis"))]
    title = subprocess.check_output(command, text=True)
    return f"unix://{title.partition('unixsocket:')[2].strip()}?db=0"


@contextmanager
def looking_at(url, **options):
    """Meanwhile, this process works on another site's data."""
    try:
        with override_settings(REDIS_URL=url, **RULES, **options):
            store.client.cache_clear()
            yield store.client()
    finally:
        store.client.cache_clear()


def once_redis_is_back(condition, seconds=120):
    def attempt():
        try:
            return condition()
        except RedisError:
            return None

    return eventually(attempt, seconds)


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def kill(site, name):
    """Returns once `serve` has started another."""
    os.kill(pid := site.pid_of(name), signal.SIGKILL)
    eventually(lambda: site.pid_of(name) != pid)


def runs_of(job):
    return int(store.client().hget(keys.job_counts(), job) or 0)


def wait_for_a_scheduled_job():
    """It takes Redis, beat and a worker. Gives the seconds."""
    started, (before,) = time.monotonic(), once_redis_is_back(lambda: [runs_of("rank")])
    # The first may have been on its way already.
    once_redis_is_back(lambda: runs_of("rank") > before + 1)
    return time.monotonic() - started


def offer(task, *arguments):
    """Does now what beat would do in a while, on a private Redis."""
    url = database_after(settings.REDIS_URL, 2)
    broker = url.replace("unix:", "redis+socket:").replace("?db=", "?virtual_host=")
    with Celery(broker=broker, set_as_current=False) as app:
        app.send_task(f"yolonews.celery.{task}", arguments)


def wait_for_events():
    redis = store.client()

    def drained():
        if not IN_FULL:  # those that were dropped needn't wait out their time
            stream = (keys.events(), events.GROUP)
            ids = [event["message_id"] for event in redis.xpending_range(*stream, "-", "+", 1000)]
            if ids:
                idle = events.ABANDONED_AFTER_MS
                redis.xclaim(*stream, events.CONSUMER, 1000, ids, idle=idle, justid=True)
        return redis.xlen(keys.events()) == 0

    once_redis_is_back(drained)
    assert redis.xlen(keys.failed_events()) == 0
