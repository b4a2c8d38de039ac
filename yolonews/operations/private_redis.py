"""The Redis in the data folder. Whoever needs it starts it, and the last to leave stops it."""

import os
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

from yolonews.core import health

from . import locks

SERVER_LOCK, USERS_LOCK = "redis", "redis-users"
POLL_INTERVAL = 0.02
START_ATTEMPTS = 3

_started: list[subprocess.Popen[bytes]] = []


def folder() -> Path:
    return Path(settings.DATA_DIR, "redis")


def executable() -> str:
    if found := shutil.which("redis-server") or shutil.which("valkey-server"):
        return found
    raise CommandError(
        "Neither redis-server nor valkey-server is on PATH. Install one, or set YOLONEWS_REDIS_URL."
    )


def _command(**changes: object) -> list[str]:
    options = {
        "port": 0,
        "unixsocket": settings.REDIS_SOCKET,
        "unixsocketperm": 600,
        "dir": folder(),
        "logfile": "redis.log",
        "appendonly": "yes",
        "appendfsync": "always",
        "save": "",
        "maxmemory": settings.REDIS_MAX_MEMORY,
        "maxmemory-policy": "noeviction",
        # Keeps a comment's hash in the compact encoding, at little over half the size.
        "hash-max-listpack-value": 4096,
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


def start_if_absent() -> bool:
    """Redis inherits its lock, so that two can never write to one folder."""
    _started[:] = [process for process in _started if process.poll() is None]
    if not (lock := locks.attempt(SERVER_LOCK)):
        return False
    with lock:
        folder().mkdir(mode=0o700, exist_ok=True)
        _started.append(
            subprocess.Popen(
                _command(),
                pass_fds=[lock.fileno()],
                start_new_session=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        )
        locks.sign(lock, _started[-1].pid)
    return True


def start() -> None:
    attempts = 0
    while health.connection_problem():
        attempts += start_if_absent()
        if attempts > START_ATTEMPTS:
            raise CommandError(f"The private Redis won't start. See {folder() / 'redis.log'}.")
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
