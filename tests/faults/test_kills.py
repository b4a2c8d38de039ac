import os
import random
import signal
import subprocess
import time
from collections import defaultdict

from django.conf import settings

from accounts.karma import keys as karma_keys
from tests.support.audit import audit, karma_of
from tests.support.board_reader import BoardReader
from tests.support.faults import (
    IN_FULL,
    OPTIONS,
    SEED,
    frozen,
    in_full,
    kill,
    offer,
    once_redis_is_back,
    private_url,
    runs_of,
    wait_for_a_scheduled_job,
)
from tests.support.load import Load
from tests.support.processes import answers, client, living_groups, one_line
from tests.support.sites import eventually, free_port
from yolonews.core import clock, keys, store
from yolonews.operations import append_only_file

PROCESSES = ("redis", "web", "live", "worker", "beat")
KILLS = 20 if IN_FULL else 1
ROUNDS = int(os.environ.get("FAULTS_KILLS", KILLS * len(PROCESSES))) // len(PROCESSES)


def kill_redis_and_tear_its_log(site, dice):
    """As a power cut does. `serve` is held meanwhile, or it would start Redis at once."""
    half_a_write = b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$13\r\nitems.last_id\r\n$1\r\n0\r\n*1\r\n$4\r\nEXEC"
    with frozen(site.process.pid):
        os.kill(pid := site.pid_of("redis"), signal.SIGKILL)
        eventually(lambda: not is_running(pid))
        with append_only_file.newest_part(site.data / "redis").open("ab") as log:
            log.write(half_a_write[: dice.randint(1, len(half_a_write))])
    eventually(lambda: site.pid_of("redis") != pid)


def is_running(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
    ).stdout
    return state.strip()[:1] not in ("", "Z")


def count_found(site, query):
    with client(site) as http:
        address, count = f"/api/search/?q={query}&limit=100", 0
        while address:
            page = http.get(address).json()
            address, count = page["next"], count + len(page["results"])
    return count


def test_each_process_is_killed_and_comes_back_and_no_write_is_lost_or_doubled(site):
    dice, pauses = random.Random(SEED), defaultdict(list)
    load = Load(site)

    with BoardReader(site, load.writers[0]) as reader:
        with load:
            for round_ in range(ROUNDS):
                if not round_ % 10:
                    wait_for_a_scheduled_job()
                for name in dice.sample(PROCESSES, len(PROCESSES)):
                    if name == "redis" and round_ % 2 == 0:
                        kill_redis_and_tear_its_log(site, dice)
                    else:
                        kill(site, name)
                    pauses[name].append(load.wait_for_writes(dice.randint(5, 20)))
                    reader.wait_for_more()
            wait_for_a_scheduled_job()

        assert reader.has_each_message_once(load)

    posts = min(sum(write.kind == "post" for write in load.acknowledged), settings.SEARCH_DEPTH)
    eventually(lambda: count_found(site, "tag:faults") == posts)

    longest = {f"longest_pause_after_{name}": max(pauses[name]) for name in ("redis", "web")}
    audit(load, f"Each process killed {ROUNDS} times", **longest)


def test_the_daily_karma_job_is_cut_short_and_every_point_is_still_counted_once(site):
    redis, load = store.client(), Load(site, bystanders=2000)
    waiting = karma_keys.users_with_pending_karma()
    ids = [person.id for person in load.bystanders]
    victims, runs, cut_short = ["worker", "redis"] * 5 if IN_FULL else ["worker"], 0, 0

    def unsettled():
        return sum(redis.smismember(waiting, ids))

    with load:
        while cut_short < len(victims):
            assert (runs := runs + 1) < 10 * len(victims), "The job was always too quick."
            day = redis.pipeline().sadd(waiting, *ids)
            for user_id in ids:
                day.incr(karma_keys.pending_karma(user_id))
            day.hset(keys.job_runs(), "karma", clock.now() - clock.DAY).execute()
            offer("run_job", "karma")
            deadline = time.monotonic() + 120
            while redis.scard(waiting) >= len(ids):
                assert time.monotonic() < deadline, "The job never began."

            kill(site, victims[cut_short])

            cut_short += once_redis_is_back(lambda: [unsettled()]) != [0]
            load.wait_for_writes()
        if not IN_FULL:  # beat offers it once a minute
            offer("run_job", "karma")
        eventually(lambda: unsettled() == 0, 180)

    assert {person.user.karma for person in load.bystanders} == {1 + runs}
    assert {karma_of(person) for person in load.bystanders} == {1 + runs}
    eventually(lambda: runs_of("karma"))
    audit(load, "The karma job cut short", times=cut_short)


@in_full
def test_serve_is_killed_and_the_next_takes_over_while_a_second_is_refused(site):
    with Load(site) as load:
        for with_redis in (False, True):
            orphans = {site.pid_of(name) for name in PROCESSES[1:]}
            site.process.kill()
            site.process.wait()
            load.wait_for_writes()
            if with_redis:
                store.client().shutdown(nosave=True, now=True)

            site.serve()

            assert living_groups().isdisjoint(orphans)
            load.wait_for_writes()

        running = [site.pid_of(name) for name in PROCESSES]
        assert "already runs" in one_line(site.command("serve", "--port", free_port()))
        assert [site.pid_of(name) for name in PROCESSES] == running

    audit(load, "serve killed")


@in_full
def test_two_serves_that_share_a_folder_never_run_two_redises(new_site, look_at):
    first = new_site(**OPTIONS).serve("--only", "web")
    second = new_site(**OPTIONS, DATA_DIR=first.data).serve("--only", "worker,beat")
    redis = look_at(private_url(first))

    with Load(first) as load:
        for _ in range(KILLS):
            kill(first, "redis")
            load.wait_for_writes()
            assert redis.info()["process_id"] == first.pid_of("redis")

    audit(load, "Two serves on one folder")
    assert (first.output + second.output).count("redis stopped") == KILLS
    second.stop()
    assert answers(first)
