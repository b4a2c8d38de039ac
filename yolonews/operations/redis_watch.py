"""What `serve` does for the private Redis: restarts it, and keeps it from filling its disk."""

import time
from collections.abc import Callable

from yolonews.core.store import disk, health

from . import private_redis
from .supervisor import MIN_UPTIME


class RedisWatch:
    def __init__(self, report: Callable[[str], object]) -> None:
        self.report = report
        self.restarted = 0.0
        self.limits: dict[str, object] = {}
        self.was_low = False

    def tick(self) -> None:
        self._restart_if_stopped()
        self._limit_writes()

    def _restart_if_stopped(self) -> None:
        if time.monotonic() < self.restarted + MIN_UPTIME:
            return
        cause = private_redis.why_it_stopped()
        if private_redis.start_if_absent():
            self.restarted = time.monotonic()
            self.report(f"redis stopped; restarting it. {cause}".strip())

    def _limit_writes(self) -> None:
        room = disk.measure()
        limits = private_redis.write_limits(room)
        if limits == self.limits or not health.configure(limits):
            return
        if room.is_low:
            self.report(f"Warning: {room.warning}")
        elif self.was_low:
            self.report("The disk has room again, and the site takes writes.")
        self.limits, self.was_low = limits, room.is_low
