"""Keeps slow work from taking all of a web process's few threads."""

import threading
import time
from math import inf

from django.conf import settings

from ..errors import Unavailable

# After this long without a queue, the next one counts as a new rush.
CALM_SECONDS = 1


class Limiter:
    """A semaphore that refuses threads once they have been queueing for too long.

    A waiting thread can't serve pages either. So threads wait only during the first
    `RUSH_PATIENCE` seconds of a burst, and get a 503 for the rest of it.
    """

    def __init__(self, places: int, refusal: object) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._refusal = refusal
        self._rush_started = self._last_queued = -inf

    def __enter__(self) -> None:
        if self._places.acquire(blocking=False):
            return
        now = time.monotonic()
        if now > self._last_queued + CALM_SECONDS:
            self._rush_started = now
        self._last_queued = now
        patience = max(self._rush_started + settings.RUSH_PATIENCE - now, 0)
        if not self._places.acquire(timeout=patience):
            raise Unavailable(str(self._refusal), "busy", retry_after=CALM_SECONDS)

    def __exit__(self, *_: object) -> None:
        self._places.release()
