import os
from zipfile import is_zipfile

import pytest
from django.core.management import CommandError

from tests.support.sites import eventually
from yolonews.core import clock
from yolonews.core.errors import Refusal
from yolonews.core.store import snapshots
from yolonews.operations import nightly, processes

NEW_YEAR = 1_704_067_200  # 2024


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path / "backups", 3
    return settings.BACKUP_DIR


@pytest.fixture
def starts(monkeypatch):
    """Whether, at a moment, `serve` would start a backup. One that it starts does nothing."""
    monkeypatch.setattr(processes, "command", lambda name: ["true"])

    def at(schedule, moment):
        schedule.process = None
        with clock.at(moment):
            schedule.start_if_due()
        return schedule.process is not None and schedule.process.wait() == 0

    return at


def back_up_on(yolonews, *days):
    for day in days:
        with clock.at(NEW_YEAR + (day - 1) * clock.DAY):
            yolonews("backup")


def days_in(folder):
    return sorted(int(path.stem[-2:]) for path in folder.glob("nightly-2024-01-??.zip"))


def test_the_newest_are_kept_and_other_files_are_left_alone(yolonews, folder):
    folder.mkdir(parents=True)
    (folder / "nightly-0-before-the-upgrade.zip").touch()

    back_up_on(yolonews, 1, 2, 3, 5, 5)

    assert days_in(folder) == [2, 3, 5]
    assert (folder / "nightly-0-before-the-upgrade.zip").exists()


def test_todays_is_kept_even_if_the_clock_was_once_ahead(yolonews, folder):
    back_up_on(yolonews, 7, 8, 9, 1)

    assert days_in(folder) == [1, 8, 9]


def test_a_backup_that_fails_drops_none(yolonews, folder, monkeypatch):
    def breaks_off():
        yield b"REDIS"
        raise Refusal("Redis broke the snapshot off.")

    back_up_on(yolonews, 1, 2, 3)
    monkeypatch.setattr(snapshots, "read", breaks_off)

    with pytest.raises(CommandError):
        back_up_on(yolonews, 4)

    assert days_in(folder) == [1, 2, 3]


def test_one_is_due_each_new_day_and_a_failed_one_is_retried_hourly(folder, starts):
    schedule = nightly.Nightly()
    os.utime(folder / ".last", (NEW_YEAR - 100, NEW_YEAR - 100))

    moments = (-1, 0, 3599, 3600)
    assert [starts(schedule, NEW_YEAR + s) for s in moments] == [False, True, False, True]
    os.utime(folder / ".last", (NEW_YEAR + 3601, NEW_YEAR + 3601))
    assert not starts(schedule, NEW_YEAR + clock.DAY - 1)


def test_a_folder_that_cannot_be_used_is_told_and_does_not_stop_the_site(yolonews, folder, starts):
    folder.touch()

    assert starts(nightly.Nightly(), NEW_YEAR)
    with pytest.raises(CommandError, match="Can't keep backups in"):
        yolonews("backup")


def test_serve_catches_up_on_a_night_that_it_missed(new_site):
    site = new_site()
    (folder := site.data / "backups").mkdir(parents=True)
    (folder / ".last").touch()
    os.utime(folder / ".last", (NEW_YEAR, NEW_YEAR))

    site.serve("--only", "beat")

    eventually(lambda: "Backed up to" in site.output)
    assert [is_zipfile(path) for path in folder.glob("nightly-*.zip")] == [True]
