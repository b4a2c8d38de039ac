"""The private Redis's nightly backup.

`serve` starts it, and not beat: Celery's queue takes nothing while Redis is full.
"""

import shutil
import subprocess
import time
from pathlib import Path

from django.conf import settings

from yolonews.core import clock

from . import backups, locks, processes

RETRY_AFTER = 3600


def _stamp() -> Path:
    return Path(settings.BACKUP_DIR, ".last")


def back_up() -> Path:
    """Writes today's backup, and only then drops the oldest."""
    folder = Path(settings.BACKUP_DIR)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with locks.wait_for("backup"):
        for leftover in folder.glob(".backup-*"):
            shutil.rmtree(leftover)
        backups.write(path := folder / f"nightly-{clock.as_datetime(clock.now()):%Y-%m-%d}.zip")
        for old in sorted(folder.glob("nightly-*.zip"))[: -max(settings.BACKUPS_KEPT, 1)]:
            old.unlink()
        _stamp().touch()
    return path


class Nightly:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.next_attempt = 0.0
        if not _stamp().exists():  # a new site has no night to catch up on
            _stamp().parent.mkdir(0o700, parents=True, exist_ok=True)
            _stamp().touch()

    def start_if_due(self) -> None:
        if (self.process and self.process.poll() is None) or time.time() < self.next_attempt:
            return
        last = _stamp().stat().st_mtime if _stamp().exists() else 0
        if clock.day_number(last) < clock.day_number(time.time()):
            self.next_attempt = time.time() + RETRY_AFTER
            self.process = subprocess.Popen(processes.command("backup"), stdin=subprocess.DEVNULL)
