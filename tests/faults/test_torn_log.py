"""A power cut or a full disk can end Redis's append-only file at any byte."""

import os
import random
import signal
import subprocess

import pytest

from tests.support import polls
from tests.support.append_only import commands_in, logged_by
from tests.support.articles import Draft
from tests.support.faults import IN_FULL, SEED, private_url
from tests.support.people import Person
from tests.support.processes import one_line
from tests.support.sites import eventually
from tests.support.village import rewinder
from yolonews.core import locks
from yolonews.core.background import events
from yolonews.core.store import fsck
from yolonews.operations import append_only_file, private_redis

LOOKS_LIKE_THE_END = "*1\r\r\n$4\r\r\nEXEC\r\r\n"  # stored with one \r each


@pytest.fixture
def log(tmp_path):
    (folder := tmp_path / "appendonlydir").mkdir()
    (folder / "appendonly.aof.manifest").write_text(
        "file base seq 2 type b\nfile log seq 2 type i\n"
    )
    return folder / "log"


def mended(log, content):
    log.write_bytes(content)
    append_only_file.drop_torn_write(log.parents[1])
    return log.read_bytes()


@pytest.mark.parametrize("filling", [b"", b"\0" * 4096], ids=["cut", "zeros"])
def test_a_cut_at_any_byte_drops_that_write_and_no_other(redis, alice, log, filling):
    _, earlier = logged_by(redis, alice.submit)
    _, write = logged_by(redis, lambda: alice.submit(text=LOOKS_LIKE_THE_END))
    assert write.count(b"*1\r\n$4\r\nEXEC\r\n") == 2

    for cut in range(len(write)):
        assert mended(log, earlier + write[:cut] + filling) == earlier, cut
    assert mended(log, earlier + write + filling) == earlier + write


def test_nothing_is_dropped_for_a_fault_that_is_not_at_the_end(redis, alice, log):
    _, write = logged_by(redis, alice.submit)
    left_open = write[: write.index(b"\r\n*", 40) + 2]

    for content in (left_open + write, write + b"garbage" + write):
        assert mended(log, content) == content


def cut_off(path, count):
    os.truncate(path, path.stat().st_size - count)


def test_a_torn_write_stays_absent_through_restarts(redis, alice, settings):
    dice, kept = random.Random(SEED), [first := alice.submit("First")]
    for _ in range(200 if IN_FULL else 6):
        _, write = logged_by(redis, lambda: alice.submit("Torn"))
        os.kill(locks.holder("redis"), signal.SIGKILL)
        locks.wait_for("redis").close()
        cut_off(append_only_file.newest_part(private_redis.folder()), dice.randrange(1, len(write)))
        private_redis.start()
        comment = alice.comment(first)
        kept.append(alice.submit("Later"))
        private_redis.stop()
        private_redis.start()

        assert alice.ids("posts/?sort=latest&limit=100") == [p["id"] for p in kept[::-1]][:100]
        assert not redis.exists(f"post:{comment['id']}")
    redis.config_set("appendfsync", "no")


def test_serve_mends_a_torn_log_and_says_so(new_site, look_at):
    site = new_site().serve("--only", "web")
    redis, pid = look_at(private_url(site)), site.pid_of("redis")
    alice = Person.join("alice")
    alice.submit("Whole"), alice.submit("Torn")

    cut_off(append_only_file.newest_part(site.data / "redis"), 100)
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: "Dropped an unfinished write" in site.output)
    eventually(lambda: alice.request("GET", "posts/").status_code == 200)

    assert [post["title"] for post in alice.results("posts/")] == ["Whole"]
    assert "It said: " in site.output
    assert redis.get("items.last_id") == "1"


def test_a_log_that_is_damaged_elsewhere_is_left_alone_and_redis_is_quoted(new_site):
    site = new_site()
    site.command("createuser", "alice", "--password-stdin", stdin="correct horse")
    path = append_only_file.newest_part(site.data / "redis")
    path.write_bytes(damaged := b"garbage" + path.read_bytes())

    assert "Bad file format" in one_line(site.command("fsck"))
    assert path.read_bytes() == damaged


def test_the_manuals_steps_mend_a_remote_redis(new_redis, look_at):
    server = new_redis("appendfsync always", "aof-load-truncated no")
    look_at(server.url())
    alice = Person.join("alice")
    post = alice.submit("Whole")
    alice.submit("Torn")
    server.kill()
    cut_off(append_only_file.newest_part(server.folder), 100)
    run = {"cwd": server.folder, "capture_output": True}

    assert subprocess.run([private_redis.executable(), "redis.conf"], **run).returncode == 1
    fix = ["redis-check-aof", "--fix", "appendonlydir/appendonly.aof.manifest"]
    subprocess.run(fix, executable=private_redis.executable(), input=b"y\n", check=True, **run)
    server.start()
    alice.comment(post)
    server.kill()
    server.start()

    assert alice.ids("posts/") == [post["id"]]
    assert fsck.check() == []


WRITES = {
    "post": lambda person, post: person.submit(url=f"https://{person.name}.example/", tags=["a"]),
    "comment": lambda person, post: person.comment(post),
    "article": lambda person, post: {"id": Draft(person).id},
    "poll": lambda person, post: polls.propose(person),
}


@pytest.mark.parametrize(
    ("torn", "later"),
    [
        ("post", "comment"),
        ("comment", "post"),
        ("article", "comment"),
        ("poll", "comment"),
        ("post", "post"),
    ],
)
def test_fsck_repairs_a_site_where_half_a_write_was_replayed(redis, alice, bob, carol, torn, later):
    post = carol.submit()
    events.drain()
    rewind = rewinder(redis)
    half = commands_in(logged_by(redis, lambda: WRITES[torn](alice, post))[1])
    rewind()

    def go_on():
        item = WRITES[later](bob, post)
        carol.vote(item)
        carol.comment(*((post, "A reply", item) if later == "comment" else (item, "A reply")))

    since = commands_in(logged_by(redis, go_on)[1])

    for cut in range(1, len(half)):
        rewind()
        replay = redis.pipeline()
        for command in half[:cut] + since:
            replay.execute_command(*command)
        replay.execute(raise_on_error=False)
        events.drain()

        assert fsck.repair()[1] == [], cut
        assert fsck.check() == [], cut
        (kept,) = bob.results(f"users/bob/{later}s/")
        assert kept["score"] >= 1
        assert "A reply" in bob.page(kept["path"]).text()
        for path in ("/", "/comments", "/newsroom", "/polls", "/users/alice", "/api/me/export/"):
            alice.page(path)
