"""Locks in the data folder. The kernel lets go of one when its holders die, however they die."""

import fcntl
import os
from pathlib import Path
from typing import TextIO

from django.conf import settings


def _open(name: str) -> TextIO:
    folder = Path(settings.DATA_DIR, "locks")
    folder.mkdir(parents=True, exist_ok=True)
    return os.fdopen(os.open(folder / name, os.O_RDWR | os.O_CREAT, 0o666), "r+")


def wait_for(name: str, shared: bool = False) -> TextIO:
    lock = _open(name)
    fcntl.flock(lock, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    return lock


def attempt(name: str) -> TextIO | None:
    lock = _open(name)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        return None
    return lock


def sign(lock: TextIO, pid: int) -> None:
    # Written over the last one, which takes no new room on a full disk.
    lock.seek(0)
    lock.write(f"{pid:<10}")
    lock.flush()


def holder(name: str) -> int | None:
    """The process that signed a lock, while the lock is still held."""
    if lock := attempt(name):
        lock.close()
        return None
    with _open(name) as held:
        return int(held.read() or 0) or None
