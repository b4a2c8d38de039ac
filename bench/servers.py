"""The processes under test."""

import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx

from yolonews.core import locks
from yolonews.operations import processes

HOST = "127.0.0.1"
WORKERS = 2
OTHER_WORKERS_SECONDS = 1
MAPPING = re.compile(r"^([0-9a-f]+-[^\n]*)\n.*?^Pss: +(\d+)", re.MULTILINE | re.DOTALL)
PROJECT = Path(__file__).resolve().parents[1]


class Server(NamedTuple):
    port: int
    pid: int

    def client(self) -> httpx.Client:
        return httpx.Client(base_url=f"http://{HOST}:{self.port}", trust_env=False, timeout=60)


def wait_until(condition: Callable[[], object], seconds: float = 600, pause: float = 0.02) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The site never got there.")
        time.sleep(pause)


def free_port() -> int:
    """The next one up is free too."""
    while True:
        with suppress(OSError, OverflowError), socket.create_server((HOST, 0)) as first:
            port: int = first.getsockname()[1]
            socket.create_server((HOST, port + 1)).close()
            return port


@contextmanager
def _running(command: list[str], port: int, **variables: str) -> Iterator[Server]:
    environment = {**os.environ, "PYTHONPATH": str(PROJECT), **variables}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        server = Server(port, process.pid)

        def answers() -> bool:
            assert process.poll() is None, f"{command} stopped."
            with suppress(httpx.TransportError), server.client() as http:
                return http.get("/").is_success
            return False

        try:
            wait_until(answers, pause=0.2)
            yield server
        finally:
            process.terminate()


@contextmanager
def site(*options: str, workers: int = WORKERS, **variables: str) -> Iterator[Server]:
    port = free_port()
    command = [*processes.command(f"serve --port {port} --workers {workers}"), *options]
    with _running(command, port, **variables) as server:
        yield server


def restart_web(site: Server) -> None:
    """`serve` starts it again. This returns when every worker has loaded, and has shown no page."""

    def answers() -> bool:
        with suppress(httpx.TransportError), site.client() as http:
            return http.get("/healthz").is_success
        return False

    former = locks.holder("web")
    assert former
    os.killpg(former, signal.SIGKILL)
    wait_until(lambda: locks.holder("web") not in (None, former) and answers(), pause=0.2)
    time.sleep(OTHER_WORKERS_SECONDS)


@contextmanager
def floor() -> Iterator[Server]:
    port = free_port()
    with _running(processes.web(HOST, port, WORKERS, "bench.floor:application"), port) as server:
        yield server


def _family(pid: int) -> list[str]:
    """A process and all its descendants."""
    rows = [
        row.split()
        for row in subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).splitlines()
    ]
    family = [str(pid)]
    for parent in family:
        family += [child for child, its_parent in rows if its_parent == parent]
    return family


def seconds_used(pid: int) -> float:
    """The processor time of a process and its living descendants."""
    stats = (
        Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split()
        for member in _family(pid)
    )
    return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")


def megabytes_used(pid: int, mapped_from: Path | None = None) -> float:
    """The proportional set size of a process and its descendants, or of one folder's files in them."""
    family = _family(pid)
    maps = "".join(Path(f"/proc/{member}/smaps").read_text() for member in family)
    sizes = (int(size) for name, size in MAPPING.findall(maps) if str(mapped_from or "") in name)
    return sum(sizes) * 1024 / 1e6
