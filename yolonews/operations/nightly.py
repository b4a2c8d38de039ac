"""The private Redis's nightly backup.

`serve` starts it, and not beat: Celery's queue takes nothing while Redis is full.
"""

import subprocess
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from yolonews.core import clock, locks
from yolonews.core.errors import Refusal

from . import backups, processes

RETRY_AFTER = 3600


def _stamp() -> Path:
    return Path(settings.BACKUP_DIR, ".last")


def _last_time() -> float:
    try:
        return _stamp().stat().st_mtime
    except OSError:
        return 0


def back_up() -> Path:
    """Writes today's backup, and only then drops the oldest."""
    folder = Path(settings.BACKUP_DIR)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Can't keep backups in {folder}: {error.strerror}.") from None
    with locks.wait_for("backup"):
        backups.write(path := folder / f"nightly-{clock.as_datetime(clock.now()):%Y-%m-%d}.zip")
        others = sorted(set(folder.glob("nightly-????-??-??.zip")) - {path}, reverse=True)
        for old in others[max(settings.BACKUPS_KEPT - 1, 0) :]:
            old.unlink()
        _stamp().touch()
    return path


class Nightly:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.next_attempt = 0.0
        # A new site needs no backup until tomorrow. If the folder can't be used, `backup` reports it.
        with suppress(OSError):
            _stamp().parent.mkdir(0o700, parents=True, exist_ok=True)
            _stamp().touch(exist_ok=False)

    def start_if_due(self) -> None:
        if (self.process and self.process.poll() is None) or clock.now() < self.next_attempt:
            return
        if clock.day_number(_last_time()) != clock.day_number(clock.now()):
            self.next_attempt = clock.now() + RETRY_AFTER
            self.process = subprocess.Popen(processes.command("backup"), stdin=subprocess.DEVNULL)
