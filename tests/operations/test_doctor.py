import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.people import PASSWORD
from yolonews.core import clock
from yolonews.core.store import schema
from yolonews.operations import doctor, nightly


def verdicts(**options):
    return {each.name: each.verdict for each in doctor.examine(with_restore=True, **options)}


@pytest.fixture(autouse=True)
def backup_folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"


def test_a_backup_must_be_there_and_recent(alice):
    assert verdicts()["backup"] == "fault"
    nightly.back_up()
    assert (verdicts()["backup"], verdicts()["restore"]) == ("advice", "fine")
    with clock.at(clock.now() + 2 * clock.DAY):
        assert verdicts()["backup"] == "fault"


def test_a_damaged_backup_is_a_fault_which_the_health_page_shows(ada):
    path = nightly.back_up()
    path.write_bytes(path.read_bytes()[:200] + b"damage" + path.read_bytes()[206:])

    assert verdicts()["restore"] == "fault"
    assert "is damaged" in ada.send("/moderation/health", action="examine").text()
    assert {"restore", "disk"} <= {each["name"] for each in ada.api("GET", "health/")["findings"]}


def test_it_asks_the_mail_server_about_the_sender(inbox, settings):
    assert verdicts()["mail"] == "fine"
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "name", "wrong"
    assert verdicts()["mail"] == "fault"


def test_full_memory_and_waiting_events_are_faults(alice, redis):
    alice.submit()
    redis.config_set("maxmemory", int(redis.info()["used_memory"] * 1.05))
    try:
        with clock.at(clock.now() + 300):
            found = verdicts()
    finally:
        redis.config_set("maxmemory", 0)

    assert (found["memory"], found["worker"]) == ("fault", "fault")


def test_it_finds_a_site_that_is_not_at_its_address(new_site):
    site = new_site()
    site.env["YOLONEWS_SITE_URL"] = site.url
    site.command("createuser", "alice", "--password-stdin", stdin=PASSWORD)
    site.command("backup")
    stopped = site.command("doctor")
    site.serve()
    running = site.command("doctor")
    site.env["YOLONEWS_LIVE_URL"] = site.url
    misled = site.command("doctor")

    assert (stopped.returncode, running.returncode, misled.returncode) == (1, 0, 1), running.stdout
    assert "fault  address" in stopped.stdout
    assert "fault  streams" in misled.stdout


def test_an_upgrade_takes_one_backup_first_even_if_it_is_cut_off(
    alice, redis, yolonews, settings, monkeypatch
):
    def fail(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, fail])
    for seconds in (0, 5):
        with clock.at(clock.now() + seconds), pytest.raises(Exception, match="Interrupted"):
            yolonews("stats")
        redis.hset(f"user:{alice.id}", "about", "Half migrated")
    monkeypatch.undo()

    [backup] = settings.BACKUP_DIR.glob("before-upgrade-*.zip")
    assert "dump.rdb" in ZipFile(backup).namelist()
    yolonews("restore", backup, "--force")
    assert alice.user.about == ""


def test_no_upgrade_goes_on_without_its_backup(alice, yolonews, settings, monkeypatch):
    settings.BACKUP_DIR.touch()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, print])

    with pytest.raises(Exception, match="Nothing was upgraded"):
        yolonews("stats")
    assert schema.stored_version() == schema.current_version() - 1


def test_service_prints_a_unit_for_this_installation(new_site):
    site = new_site()
    refused = site.command("service")
    site.env = {name: value for name, value in site.env.items() if not name.startswith("YOLONEWS_")}
    site.env["YOLONEWS_DATA_DIR"] = str(site.folder / "my 100% data")

    unit = site.command("service", "--domain", "News.example.org").stdout

    lines = dict(line.split("=", 1) for line in unit.splitlines() if "=" in line)
    assert "Move YOLONEWS_RATE_LIMITS" in refused.stderr
    assert shlex.split(lines["ExecStart"])[0] == sys.executable
    assert "--domain=news.example.org" in lines["ExecStart"]
    assert f"YOLONEWS_DATA_DIR={site.folder}/my 100%% data" in shlex.split(lines["Environment"])
    assert lines["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"
    assert list(site.folder.iterdir()) == []
    if shutil.which("systemd-analyze"):
        (path := Path(site.folder, "yolonews.service")).write_text(unit)
        assert (
            subprocess.run(["systemd-analyze", "verify", path], capture_output=True).stderr == b""
        )
