"""The Redis in the data folder. Whoever needs it starts it, and the last to leave stops it."""

import logging
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from yolonews.core import locks
from yolonews.core.store import disk, health

from . import append_only_file

SERVER_LOCK, USERS_LOCK = "redis", "redis-users"
POLL_INTERVAL = 0.02
START_ATTEMPTS = 4

# The last line, and the option that it is about.
LAST_WORDS = re.compile(r"^(>>> .*\n)?.+\Z", re.MULTILINE)
LOG_PREFIX = re.compile(r"^\d+:\w \d.*? [.*#-] ")
logger = logging.getLogger(__name__)
_started: list[subprocess.Popen[bytes]] = []


def folder() -> Path:
    return Path(settings.DATA_DIR, "redis")


def has_data() -> bool:
    return folder().is_dir() and any(folder().iterdir())


def executable() -> str:
    if found := shutil.which("redis-server") or shutil.which("valkey-server"):
        return found
    raise CommandError(
        "Neither redis-server nor valkey-server is on PATH. Install one, or set YOLONEWS_REDIS_URL."
    )


def write_limits(room: disk.Disk) -> dict[str, object]:
    """The options by which Redis itself refuses writes while its disk runs out."""
    return {
        # As when its memory is full: signing in and moderating go on, in the reserve.
        "maxmemory": 1 if room.is_low else settings.REDIS_MEMORY_LIMIT,
        # It has no replica, so this refuses every write.
        "min-replicas-to-write": int(room.is_full),
        # With `always`, Redis exits when it can't log so much as a key's expiry.
        "appendfsync": "everysec" if room.is_full else "always",
    }


def _command(**changes: object) -> list[str]:
    options = {
        "port": 0,
        "unixsocket": settings.REDIS_SOCKET,
        "unixsocketperm": 600,
        "dir": folder(),
        "appendonly": "yes",
        "aof-load-truncated": "no",  # see `append_only_file`
        "save": "",
        "maxmemory-policy": "noeviction",
        # Keeps a comment's hash in the compact encoding, at little over half the size.
        "hash-max-listpack-value": 4096,
        # The same for a member's lists, which take a third of the room. Not for the ranking, where it is slow.
        "zset-max-listpack-entries": 512,
        "repl-diskless-sync-delay": 0,  # a backup waits for no other
        **changes,
    }
    return [
        executable(),
        *(part for name, value in options.items() for part in (f"--{name}", str(value))),
    ]


@contextmanager
def scratch_server(data: Path) -> Iterator[str]:
    """Another Redis, which has loaded the `dump.rdb` in a folder. Gives its URL."""
    with tempfile.TemporaryDirectory() as sockets:
        url = f"unix://{sockets}/redis.sock"
        command = _command(
            dir=data, unixsocket=f"{sockets}/redis.sock", appendonly="no", maxmemory=0
        )
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as server:
            try:
                while health.connection_problem(url):
                    if server.poll() is not None:
                        raise CommandError(
                            "This Redis can't load the backup. It may take a newer Redis, or more memory."
                        )
                    time.sleep(POLL_INTERVAL)
                yield url
            finally:
                server.terminate()


def replace_folder(replacement: Path) -> Path | None:
    """Stops Redis, which a running `serve` then starts again. Gives where the former data is kept."""
    while not (lock := locks.attempt(SERVER_LOCK)):
        if pid := locks.holder(SERVER_LOCK):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
        time.sleep(POLL_INTERVAL)
    with lock:
        former = (
            folder().rename(f"{folder()}.before-{time.time_ns() // 10**6}")
            if folder().exists()
            else None
        )
        replacement.rename(folder())
    return former


def _mend_after_failure() -> None:
    """Redis exits with 1 on a torn file, so a start that goes well never waits for this."""
    # Its lock is free, so it has ended or is about to.
    failed = bool(_started) and _started.pop().wait() == 1
    if failed and (dropped := append_only_file.drop_torn_write(folder())):
        logger.warning(
            "Dropped an unfinished write (%d bytes) from the end of Redis's log.", dropped
        )


def start_if_absent() -> bool:
    """Redis inherits its lock, so that two can never write to one folder."""
    if not (lock := locks.attempt(SERVER_LOCK)):
        return False
    with lock:
        folder().mkdir(mode=0o700, exist_ok=True)
        _mend_after_failure()
        # Both streams, since Redis complains of its options before it opens any log.
        with (folder() / "redis.log").open("ab") as log:
            _started.append(
                subprocess.Popen(
                    _command(**write_limits(disk.measure())),
                    pass_fds=[lock.fileno()],
                    start_new_session=True,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
            )
        locks.sign(lock, _started[-1].pid)
    return True


def why_it_stopped() -> str:
    """As sentences, from how the last Redis that this process started has ended."""
    if not _started or (status := _started[-1].poll()) is None:
        return ""
    if status < 0:
        return f"It was ended by {signal.Signals(-status).name}."
    with (path := folder() / "redis.log").open("a+b") as log:
        log.seek(max(log.seek(0, os.SEEK_END) - 2000, 0))
        said = LAST_WORDS.search(log.read().decode(errors="replace").strip())
    if not said:
        return f"It ended with status {status}, and said nothing."
    return f"It said: {' '.join(LOG_PREFIX.sub('', said[0]).split())} (in {path})"


def start() -> None:
    attempts = 0
    while health.connection_problem():
        cause = why_it_stopped()
        if attempts >= START_ATTEMPTS and cause:
            raise CommandError(f"The private Redis won't start. {disk.measure().warning or cause}")
        attempts += start_if_absent()
        time.sleep(POLL_INTERVAL)


def stop() -> None:
    if pid := locks.holder(SERVER_LOCK):
        os.kill(pid, signal.SIGTERM)
        locks.wait_for(SERVER_LOCK).close()


@contextmanager
def in_use() -> Iterator[None]:
    try:
        with locks.wait_for(USERS_LOCK, shared=True):
            start()
            yield
    finally:
        if last_user := locks.attempt(USERS_LOCK):
            with last_user:
                stop()
