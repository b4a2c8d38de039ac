import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import CommandError

from tests.support.people import PASSWORD, Person
from tests.support.processes import answers, client
from tests.support.sites import eventually
from tests.support.village import Village, picture
from yolonews.core import keys
from yolonews.core.store import fsck, schema

READERS = {
    "string": lambda redis, key: redis.execute_command("GET", key, NEVER_DECODE=True),
    "hash": lambda redis, key: redis.execute_command("HGETALL", key, NEVER_DECODE=True),
    "set": lambda redis, key: redis.smembers(key),
    "zset": lambda redis, key: redis.zrange(key, 0, -1, withscores=True),
    "list": lambda redis, key: redis.lrange(key, 0, -1),
    "stream": lambda redis, key: redis.xrange(key),
}


def everything(redis):
    return {
        key: (READERS[redis.type(key)](redis, key), redis.pexpiretime(key))
        for key in redis.scan_iter(count=10_000)
    }


def test_every_key_comes_back_with_its_lifetime(yolonews, redis, file):
    Village()
    before = everything(redis)
    yolonews("backup", file)
    redis.flushall()

    said = yolonews("restore", file)

    assert everything(redis) == before
    assert any(expiry > 0 for _, expiry in before.values())
    assert said == f"Restored {len(before)} keys.\n"


def test_uploads_come_back_too(yolonews, redis, file, alice, settings):
    path = alice.upload(picture())["path"]
    content = alice.browser.get(path).content
    yolonews("backup", file)
    redis.flushall()
    shutil.rmtree(settings.UPLOAD_DIR)

    yolonews("restore", file)

    assert alice.browser.get(path).content == content


def test_only_its_owner_can_read_a_backup_and_nothing_is_left_beside_it(yolonews, file):
    yolonews("backup", file)

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(file.parent.iterdir()) == [file]


def test_a_backup_taken_amid_writes_is_consistent(yolonews, file, alice, bob):
    post, done, acknowledged = alice.submit(), Event(), []

    def write():
        while not done.is_set():
            acknowledged.append(alice.vote(bob.comment(post))["id"])

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(write)
        earlier = eventually(acknowledged.copy)
        try:
            yolonews("backup", file)
        finally:
            done.set()
        writer.result()
    yolonews("restore", file, "--force")

    assert fsck.check() == []
    assert {alice.api("GET", f"comments/{id_}/")["my_vote"] for id_ in earlier} == {1}


@pytest.mark.parametrize("name", ["missing/site.zip", "."])
def test_a_place_that_cannot_be_written_is_told(yolonews, redis, tmp_path, name):
    with pytest.raises(CommandError, match="Can't write"):
        yolonews("backup", tmp_path / name)

    assert not redis.hexists(keys.job_runs(), "backup")


@pytest.mark.parametrize("diskless", ["yes", "no"])
def test_a_remote_site_moves_to_the_private_redis_without_its_neighbours(
    yolonews, redis, remote_redis, using, file, diskless
):
    address, remote = remote_redis("--repl-diskless-sync", diskless)
    remote.set("another program's", "data")
    with using(f"redis://{address}/5"):
        schema.migrate()
        post = (alice := Person.join("alice")).submit("From afar")
        yolonews("backup", file)

    yolonews("restore", file)

    assert alice.api("GET", f"posts/{post['id']}/")["title"] == "From afar"
    assert list(redis.info("keyspace")) == ["db0"]
    assert not redis.exists("another program's")


@pytest.mark.parametrize("rule", ["-sync", "-@dangerous"])
def test_a_redis_that_forbids_snapshots_points_to_its_provider_and_spares_the_last_backup(
    yolonews, remote_redis, using, file, rule
):
    address, remote = remote_redis()
    remote.execute_command("ACL", "SETUSER", "site", "on", ">secret", "~*", "&*", "+@all", rule)
    file.write_text("the last backup")

    with using(f"redis://site:secret@{address}/0"):
        schema.migrate()
    with using(f"redis://site:secret@{address}/0"), pytest.raises(CommandError, match="provider"):
        yolonews("backup", file)

    assert [path.read_text() for path in file.parent.iterdir()] == ["the last backup"]


def test_a_running_site_is_backed_up_and_restored_and_carries_on(new_site, file):
    site = new_site().serve("--only", "web")

    def call(method, route, **body):
        with client(site) as http:
            return http.request(method, f"/api/{route}", json=body or None).status_code

    assert call("POST", "users/", username="alice", password=PASSWORD) == 201
    assert site.command("backup", file).returncode == 0
    assert call("POST", "users/", username="bob", password=PASSWORD) == 201

    result = site.command("restore", file, "--force")

    assert result.returncode == 0, result.stderr
    eventually(lambda: answers(site))
    assert (call("GET", "users/alice/"), call("GET", "users/bob/")) == (200, 404)
    assert call("POST", "users/", username="bob", password=PASSWORD) == 201
