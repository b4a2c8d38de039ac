"""A primary, two replicas, three sentinels and two `serve`s."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis
from redis import TimeoutError as RedisTimeout

from posts.models import Post
from tests.support.audit import audit
from tests.support.board_reader import BoardReader
from tests.support.faults import (
    OPTIONS,
    frozen,
    in_full,
    once_redis_is_back,
    report,
    runs_of,
    wait_for_a_scheduled_job,
    within,
)
from tests.support.load import Load
from tests.support.people import PASSWORD, Person
from tests.support.processes import client
from tests.support.redis_servers import SERVICE, Replicated
from tests.support.sites import Site, eventually
from yolonews.core import store
from yolonews.core.errors import Refusal, Unavailable
from yolonews.core.store import failover


@pytest.fixture
def machines(new_redis, new_site, look_at):
    def start(certificate=None, **options):
        redis = Replicated(new_redis, certificate)
        sites = [new_site(**OPTIONS, **redis.options, **options) for _ in range(2)]
        with ThreadPoolExecutor() as threads:
            list(threads.map(Site.serve, sites))
        redis.wait_until_watched()
        look_at(redis.url, **redis.settings)
        return redis, sites

    return start


def make_due(job, primary):
    with store.connect(primary.url(2), timeout=30) as broker:
        entry = f"redbeat:{job}"
        broker.pipeline().hdel(entry, "meta").zadd("redbeat::schedule", {entry: 0}).execute()


def test_two_serves_are_one_site_before_and_after_the_primary_is_killed(machines):
    redis, (first, second) = machines(STATS_INTERVAL=3600)
    Person.join("erin")

    with client(first) as here, client(second) as there:
        erin = {"username": "erin", "password": PASSWORD}
        token = eventually(lambda: here.post("/api/auth/login/", json=erin).json().get("token"))
        there.headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "hello"}
        post = eventually(lambda: there.post("/api/posts/", json={"title": "Hi"}).json().get("id"))
        eventually(lambda: here.get(f"/api/posts/{post}/").json().get("author") == "erin")

    load = Load(first, second)
    with BoardReader(second, load.writers[0]) as reader, load:
        wait_for_a_scheduled_job()
        started, before = time.monotonic(), runs_of("rank")
        eventually(lambda: runs_of("rank") >= before + 5)
        runs, seconds = runs_of("rank") - before, time.monotonic() - started
        report("A job that is due every second", runs=runs, seconds=seconds)
        assert within(seconds + 1, runs)
        make_due("stats", redis.primary)
        eventually(lambda: runs_of("stats"))
        wait_for_a_scheduled_job()
        assert runs_of("stats") == 1

        redis.primary.kill()

        resumed = load.wait_for_writes()
        reader.wait_for_more()
        jobs_resumed = resumed + wait_for_a_scheduled_job()

    audit(
        load,
        "Primary killed",
        resumed_after=resumed,
        jobs_after=jobs_resumed,
    )
    assert within(15, resumed)
    assert within(2, load.slowest_503)


def test_a_write_that_no_replica_confirms_gets_a_503_and_is_safe_to_repeat(alice, settings):
    settings.WAIT_FOR_REPLICAS, settings.REDIS_TIMEOUT = 1, 0.1

    for _ in range(2):
        with pytest.raises(Unavailable, match="can't confirm"):
            Post.objects.submit(alice.user, "Tides", idempotency_key="once")

    settings.WAIT_FOR_REPLICAS = 0
    assert Post.objects.submit(alice.user, "Tides", idempotency_key="once").id == 1
    assert Post.objects.count() == 1


@pytest.mark.parametrize("cut_off", [*(pytest.param(n, marks=in_full) for n in (0, 1)), 2])
def test_by_default_nothing_is_lost_whichever_replicas_are_cut_off(machines, certificate, cut_off):
    redis, sites = machines(certificate)
    load = Load(*sites)

    with BoardReader(sites[0], load.writers[0]) as reader, load:
        redis.cut_off(cut_off)
        if cut_off == len(redis.replicas):
            load.wait_for_503s(4)
        else:
            load.wait_for_writes(50)
        redis.primary.kill()
        resumed = load.wait_for_writes()
        reader.wait_for_more()

    audit(load, f"Primary killed, {cut_off} replicas cut off, waiting", resumed_after=resumed)
    assert within(15, resumed)
    assert within(2, load.slowest_503)


def test_without_waiting_what_no_replica_had_is_lost_and_the_rest_is_sound(machines):
    redis, sites = machines(WAIT_FOR_REPLICAS=0)

    with Load(*sites) as load:
        redis.cut_off(2)
        started = time.monotonic()
        load.wait_for_writes(50)
        alone = time.monotonic() - started
        redis.primary.kill()
        resumed = load.wait_for_writes()

    fault = "Primary killed, 2 replicas cut off, not waiting"
    assert audit(load, fault, may_lose=True, seconds_cut_off=alone, resumed_after=resumed) > 0
    assert within(15, resumed)


@pytest.mark.parametrize("replicas", [pytest.param(0, marks=in_full), 1])
def test_a_primary_that_freezes_is_replaced_and_later_rejoins(machines, replicas):
    redis, sites = machines(WAIT_FOR_REPLICAS=replicas)

    with Load(*sites) as load:
        with frozen(redis.primary.process.pid):
            resumed = load.wait_for_writes()
            jobs = resumed + wait_for_a_scheduled_job()
        once_redis_is_back(lambda: redis.primary.client.info()["role"] == "slave")
        load.wait_for_writes()

    fault = f"Primary frozen, {'waiting' if replicas else 'not waiting'}"
    audit(load, fault, may_lose=not replicas, resumed_after=resumed, jobs_after=jobs)
    assert within(15, resumed)
    assert within(2, load.slowest_503)


@pytest.mark.parametrize("replicas", [pytest.param(0, marks=in_full), 1])
def test_a_failover_forced_on_a_running_primary_may_lose_writes_but_harms_no_more(
    machines, replicas
):
    redis, sites = machines(WAIT_FOR_REPLICAS=replicas)

    with Load(*sites) as load:
        redis.sentinels[0].client.sentinel_failover(SERVICE)
        once_redis_is_back(lambda: redis.primary.client.info()["role"] == "slave")
        load.wait_for_writes()

    audit(load, f"SENTINEL FAILOVER, {'waiting' if replicas else 'not waiting'}", may_lose=True)


@pytest.mark.parametrize("secure", [False, pytest.param(True, marks=in_full)], ids=["plain", "TLS"])
def test_the_failover_command_loses_nothing(machines, certificate, secure):
    redis, sites = machines(certificate if secure else None)

    with Load(*sites) as load:
        started = time.monotonic()
        moved = sites[0].command("failover")
        assert "The primary is now 127.0.0.1:" in moved.stdout, moved.stderr
        resumed = time.monotonic() - started + load.wait_for_writes()
        assert redis.primary.client.info()["role"] == "slave"
        assert redis.primary.client.config_get(failover.GATE) == {failover.GATE: "0"}

    audit(load, "`yolonews failover`", resumed_after=resumed)


def test_the_failover_command_moves_nothing_while_a_replica_is_cut_off(machines):
    redis, sites = machines()

    with Load(*sites) as load:
        redis.cut_off(1)
        assert "nothing was moved" in sites[0].command("failover").stderr
        load.wait_for_writes()
        assert redis.primary.client.info()["role"] == "master"

    audit(load, "`yolonews failover`, refused")


def test_a_lost_answer_or_a_second_run_does_not_reopen_the_old_primary(machines, monkeypatch):
    redis, sites = machines()
    start = Redis.sentinel_failover

    def start_and_lose_the_answer(sentinel, service):
        with pytest.raises(Refusal, match="Another failover"):
            failover.move_primary()
        start(sentinel, service)
        raise RedisTimeout

    monkeypatch.setattr(Redis, "sentinel_failover", start_and_lose_the_answer)
    with Load(*sites) as load:
        failover.move_primary()
        load.wait_for_writes()
        assert redis.primary.client.info()["role"] == "slave"

    audit(load, "`yolonews failover`, with a lost answer")
