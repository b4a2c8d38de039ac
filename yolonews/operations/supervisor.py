"""Keeps a few processes running, and stops them together."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from yolonews.core import locks

TICK = 0.1
STOP_TIMEOUT = 8
# One that dies this soon after starting will probably do so again.
MIN_UPTIME = 1


@dataclass
class Child:
    """A process with its own group. They all inherit a file lock that holds its id, to find leftovers."""

    name: str
    command: list[str]
    log: IO[bytes] | None = None  # in place of standard error
    process: subprocess.Popen[bytes] | None = None
    started: float = 0

    def kill_remains(self) -> None:
        """Ends what a dead leader, or a `serve` that was killed, left running."""
        if group := locks.holder(self.name):
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)

    def start(self) -> None:
        self.kill_remains()
        with locks.wait_for(self.name) as lock:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stderr=self.log,
                pass_fds=[lock.fileno()],
                start_new_session=True,
            )
            locks.sign(lock, self.process.pid)
        self.started = time.monotonic()

    def stop(self) -> None:
        """Asks it to. A supervisor that is running starts it again."""
        if self.process:
            self.process.terminate()

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None


class Supervisor:
    def __init__(self, children: list[Child], report: Callable[[str], object]) -> None:
        self.children = children
        self.report = report
        self.stopping = False

    def run(self, each_tick: Callable[[], object]) -> None:
        """Returns after Ctrl-C, SIGTERM or a closed terminal, with every child gone."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: setattr(self, "stopping", True))
        try:
            while not self.stopping:
                self._start_missing()
                each_tick()
                time.sleep(TICK)
        finally:
            self._stop_all()

    def _start_missing(self) -> None:
        for child in self.children:
            if child.is_running or time.monotonic() < child.started + MIN_UPTIME:
                continue
            if child.process:
                self.report(
                    f"{child.name} stopped with status {child.process.returncode}; restarting it."
                )
            child.start()

    def _stop_all(self) -> None:
        running = [child.process for child in self.children if child.process]
        for child in self.children:
            child.stop()
        deadline = time.monotonic() + STOP_TIMEOUT
        for process in running:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
        for child in self.children:
            child.kill_remains()
