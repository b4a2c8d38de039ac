import hashlib
import json
from contextlib import suppress
from urllib.parse import urlsplit
from zipfile import ZipFile

import httpx
import pytest
from django.core.management import CommandError

from tests.support.people import Person
from tests.support.processes import client, one_line
from tests.support.sites import eventually
from yolonews.core import keys
from yolonews.core.errors import Refusal
from yolonews.operations import backups


@pytest.fixture
def backup(yolonews, file, alice):
    """It has alice, and the site has since gained bob."""
    yolonews("backup", file)
    Person.join("bob")
    return file


def has(visitor, name):
    return visitor.request("GET", f"users/{name}/").status_code == 200


def repack(file, snapshot=None, **changes):
    with ZipFile(file) as archive:
        manifest = json.loads(archive.read("manifest.json")) | changes
        snapshot = snapshot or archive.read("dump.rdb")
    with ZipFile(file, "w") as archive:
        archive.writestr("dump.rdb", snapshot)
        archive.writestr("manifest.json", json.dumps(manifest))


def unloadable(file, snapshot=b"REDIS9999"):
    repack(file, snapshot, sha256=hashlib.sha256(snapshot).hexdigest())


SPOILED = {
    "empty": (lambda file: file.write_bytes(b""), "damaged"),
    "truncated": (lambda file: file.write_bytes(file.read_bytes()[:-40]), "damaged"),
    "not a zip": (lambda file: file.write_text("Dear diary"), "not a YOLONews backup"),
    "another zip": (lambda file: ZipFile(file, "w").close(), "not a YOLONews backup"),
    "other contents": (lambda file: repack(file, b"REDIS0010"), "damaged"),
    "odd manifest": (lambda file: repack(file, database=None), "damaged"),
    "newer file": (lambda file: repack(file, format=backups.FORMAT + 1), "newer YOLONews"),
    "newer Redis": (unloadable, "newer Redis"),
    "no site": (lambda file: repack(file, database=9), "holds no site"),
    "missing": (lambda file: file.unlink(), "No such file"),
}


@pytest.mark.parametrize(("spoil", "told"), SPOILED.values(), ids=SPOILED)
def test_a_bad_file_is_refused_before_anything_changes(
    yolonews, redis, settings, visitor, backup, spoil, told
):
    spoil(backup)
    server, files = redis.info()["run_id"], set(settings.DATA_DIR.iterdir())

    with pytest.raises(CommandError, match=told):
        yolonews("restore", backup, "--force")

    assert has(visitor, "bob")
    assert (redis.info()["run_id"], set(settings.DATA_DIR.iterdir())) == (server, files)


def test_a_changed_byte_anywhere_is_refused_or_makes_no_difference(backup, tmp_path):
    whole, outcomes = backup.read_bytes(), set()

    for position in [*range(100), *range(100, len(whole), 50), *range(-250, 0)]:
        (changed := bytearray(whole))[position] ^= 0x86
        backup.write_bytes(changed)
        try:
            outcomes.add((backups._unpack(backup, tmp_path), (tmp_path / "dump.rdb").read_bytes()))
        except Refusal as refusal:
            outcomes.add(refusal.detail)

    backup.write_bytes(whole)
    with ZipFile(backup) as archive:
        intact = (0, archive.read("dump.rdb"))
    assert outcomes == {intact, f"{backup} is damaged, or is not a YOLONews backup."}


def test_data_in_a_newer_format_is_refused(yolonews, redis, file):
    redis.incr(keys.schema_version())
    backups.write(file)
    redis.decr(keys.schema_version())

    with pytest.raises(CommandError, match="newer YOLONews"):
        yolonews("restore", file)


def test_a_site_that_is_not_empty_is_replaced_only_by_force_and_kept_aside(
    yolonews, settings, visitor, backup
):
    with pytest.raises(CommandError, match=r"isn't empty.*--force"):
        yolonews("restore", backup)
    assert has(visitor, "bob")

    said = yolonews("restore", backup, "--force")

    assert (has(visitor, "alice"), has(visitor, "bob")) == (True, False)
    (former,) = settings.DATA_DIR.glob("redis.before-*")
    assert str(former) in said
    assert any(b"bob" in log.read_bytes() for log in former.rglob("*.aof"))


def test_a_remote_redis_is_pointed_to_the_manual(yolonews, settings, backup):
    settings.PRIVATE_REDIS = False

    with pytest.raises(CommandError, match=r"docs/backups\.md"):
        yolonews("restore", backup)


def test_a_new_machine_is_restored_and_so_is_one_whose_redis_will_not_start(
    new_site, backup, settings
):
    site = new_site(SECRET_KEY=settings.SECRET_KEY)  # set, so that nothing has made the data folder
    assert site.command("restore", backup).stdout.startswith("Restored")
    for path in (site.data / "redis").rglob("*.rdb"):
        path.write_text("rubbish")

    complaint = one_line(site.command("restore", backup))
    assert "redis.log" in complaint
    assert "--force" in complaint

    assert site.command("restore", backup, "--force").returncode == 0
    assert "taken" in one_line(
        site.command("createuser", "alice", "--password-stdin", stdin="p" * 9)
    )


def test_a_backup_alone_brings_back_the_whole_site_even_under_a_running_one(
    new_site, yolonews, file, alice, settings, tmp_path
):
    feed = urlsplit(alice.api("PUT", "me/feed-address/")["rss_url"]).path
    settings.OWN_LOCALE_DIR = tmp_path
    (tmp_path / "en.po").write_text('msgid "Board"\nmsgstr "Harbour bar"\n')
    yolonews("backup", file)
    site = new_site().serve("--only", "web")

    assert site.command("restore", file).returncode == 0

    def get(path):
        with suppress(httpx.TransportError), client(site) as http:
            return (response := http.get(path)).status_code == 200 and response.text

    eventually(lambda: get(feed))
    assert "Harbour bar" in eventually(lambda: get("/"))


def test_another_key_in_the_settings_stops_a_restore(new_site, backup):
    site = new_site(SECRET_KEY="another")

    assert "another secret key" in one_line(site.command("restore", backup))
    assert not (site.data / "redis").exists()
