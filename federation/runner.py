"""The worker's loop: it gives each host that has work a thread, for as long as it has."""

import logging
import threading
import time
from collections.abc import Callable

from yolonews.core.site import Site
from yolonews.core.store.outages import best_effort

from .incoming.models import Incoming
from .models import LEASE_SECONDS, Lanes
from .outgoing.models import Letter

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
POLL_SECONDS_WHILE_OFF = 1


class Crew:
    def __init__(self, direction: str, threads: int, step: Callable[[str], float]) -> None:
        """`step` works on a host's lane for a while, and gives the seconds that it should then rest."""
        self.lanes, self.threads, self.step = Lanes(direction), threads, step
        self._busy: set[str] = set()
        self._lock = threading.Lock()
        self._renewed = 0.0

    def start_due(self) -> bool:
        with self._lock:
            renews = time.monotonic() > self._renewed + LEASE_SECONDS / 3
            hosts = self.lanes.claim(self.threads - len(self._busy), self._busy if renews else ())
            self._renewed = time.monotonic() if renews else self._renewed
            hosts = [host for host in hosts if host not in self._busy]
            self._busy.update(hosts)
        for host in hosts:
            threading.Thread(target=self._work_on, args=[host], daemon=True).start()
        return bool(hosts)

    def _work_on(self, host: str) -> None:
        seconds: float = 1  # if Redis is away or full
        try:
            with best_effort():
                seconds = self.step(host)
        except Exception:
            logger.exception("Can't work on the lane of %s.", host)
            seconds = 60
        with self._lock:
            self._busy.remove(host)
        with best_effort():
            self.lanes.release(host, seconds)

    def run_due(self) -> bool:
        hosts = self.lanes.claim(self.threads)
        for host in hosts:
            self.lanes.release(host, self.step(host))
        return bool(hosts)


class Runner:
    def _crews(self) -> list[Crew]:
        # Here, so that a site which doesn't federate never loads them.
        from .incoming.receiving import receive
        from .outgoing.delivering import deliver

        # A host that never answers holds its thread for ten seconds.
        return [Crew("in", 16, receive), Crew("out", 256, deliver)]

    def _at_work(self, crews: list[Crew]) -> list[Crew]:
        """While the site is read-only, what comes in waits in its lanes."""
        return [
            crew for crew in crews if crew.lanes.direction == "out" or not Site.read().read_only
        ]

    def _fill_lanes(self) -> bool:
        from .outgoing.addressing import recipients

        return Incoming.objects.retry_due() | Letter.objects.dispatch(recipients)

    def work(self) -> None:
        crews: list[Crew] = []
        while True:
            pause: float = POLL_SECONDS_WHILE_OFF
            try:
                with best_effort():
                    if Site.read().federates:
                        crews = crews or self._crews()
                        is_busy = [
                            self._fill_lanes(),
                            *(crew.start_due() for crew in self._at_work(crews)),
                        ]
                        pause = POLL_SECONDS / 10 if any(is_busy) else POLL_SECONDS
            except Exception:
                logger.exception("Can't federate.")
            time.sleep(pause)

    def drain(self) -> None:
        while Site.read().federates and any(
            [self._fill_lanes(), *(crew.run_due() for crew in self._at_work(self._crews()))]
        ):
            pass
