"""Queues for work that waits on other hosts, takes long, or has failed. Each has its own threads."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

import orjson
from django.conf import settings

from .. import clock, keys, store
from ..discovery import feature_modules
from ..store.outages import best_effort
from ..store.scripts import Script
from ..text import formats

Handler = TypeVar("Handler", bound=Callable[..., None])
CLAIM = Script("core/claim_task")
# A task whose worker has died is due again after this long.
LEASE_SECONDS = 30
POLL_SECONDS = 5
SHORTEST_DELAY, LONGEST_DELAY = 60, 3600
FAILED_EVENTS_KEPT = 1000
logger = logging.getLogger(__name__)


class PermanentFailure(Exception):
    """Trying again would fail the same way."""


class TryLater(Exception):
    """The other host has failed, and may have said for how many seconds to wait."""

    def __init__(self, why: str, seconds: float = 0) -> None:
        super().__init__(why)
        self.seconds = seconds


class Queue:
    def __init__(self, name: str, threads: int, gives_up_after: int) -> None:
        self.name, self.threads, self.gives_up_after = name, threads, gives_up_after
        self.key = keys.outside_tasks(name)
        self.handlers: dict[str, Callable[..., None]] = {}
        self.delays: dict[str, str] = {}
        self.when_idle: Callable[[], None] = lambda: None  # in each thread
        self.handler_of: Callable[[dict[str, str]], Callable[..., None]] = self._by_name
        self._added = threading.Semaphore(0)

    def _by_name(self, event: dict[str, str]) -> Callable[..., None]:
        return self.handlers[event["name"]]

    def handles(self, event: str, after: str = "") -> Callable[[Handler], Handler]:
        """Like `events.handles`. A handler that raises is tried again, ever less often.

        `after` names a setting with the seconds to wait first.
        """

        def register(handler: Handler) -> Handler:
            self.handlers[event], self.delays[event] = handler, after
            return handler

        return register

    def add(self, event_id: str, event: dict[str, str]) -> None:
        task = orjson.dumps({"id": event_id, **event})
        # Without a delay it is a second early, since this host's clock may be ahead of Redis's.
        delay = getattr(settings, self.delays.get(event["name"], ""), 0) or -1
        store.client().zadd(self.key, {task: clock.now() + delay}, nx=True)
        self._added.release()

    def put(self, name: str, since: float, **payload: object) -> None:
        """Adds a task that is no event. One that waits already, with the same arguments, is not added twice."""
        self.add(
            f"{int(since * 1000)}-0", {"name": name, "payload": orjson.dumps(payload).decode()}
        )

    def drain(self) -> None:
        try:
            while self.run_next():
                pass
        finally:
            self.when_idle()

    def run_next(self) -> bool:
        """False if no task is due."""
        feature_modules("tasks")
        if not (task := CLAIM(queue=self.name, seconds=LEASE_SECONDS)):
            return False
        event = orjson.loads(task)
        try:
            with self._renewing_lease(task):
                self.handler_of(event)(**orjson.loads(event["payload"]))
        except Exception as error:
            self._retry_or_give_up(task, event, error)
        else:
            store.client().zrem(self.key, task)
        return True

    def _retry_or_give_up(self, task: str, event: dict[str, Any], error: Exception) -> None:
        age = clock.now() - int(event["id"].partition("-")[0]) / 1000
        if age < self.gives_up_after and not isinstance(error, PermanentFailure):
            delay = min(max(age, SHORTEST_DELAY), LONGEST_DELAY)  # which doubles each time
            if isinstance(error, TryLater):
                delay = max(delay, min(error.seconds, self.gives_up_after))
            logger.warning(
                "%s failed; next try in %s: %r", event["name"], formats.duration(delay), error
            )
            self._postpone(task, delay)
            return
        logger.error("Giving up on event %s (%s): %r", event["id"], event["name"], error)
        redis = store.client()
        redis.zrem(self.key, task)
        # Without its payload, which may hold the address of an account that is closed by now.
        failed = {"name": event["name"], "payload": "{}"}
        redis.xadd(keys.failed_events(), failed, maxlen=FAILED_EVENTS_KEPT, approximate=False)

    def _postpone(self, task: str, seconds: float) -> None:
        store.client().zadd(self.key, {task: clock.now() + seconds}, xx=True)

    @contextmanager
    def _renewing_lease(self, task: str) -> Iterator[None]:
        """Keeps the task hidden from other workers while it runs, however slow the other host is."""
        done = threading.Event()

        def renew() -> None:
            while not done.wait(LEASE_SECONDS / 3):
                with best_effort():
                    self._postpone(task, LEASE_SECONDS)

        (thread := threading.Thread(target=renew, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def work(self) -> None:
        while True:
            try:
                with best_effort():
                    self.drain()
            except Exception:
                logger.exception("Can't work on the %s queue.", self.name)
            self._added.acquire(timeout=POLL_SECONDS)


# RFC 5321, 4.5.4.1: a sender keeps trying for four or five days.
mail = Queue("mail", threads=2, gives_up_after=5 * clock.DAY)
images = Queue("images", threads=8, gives_up_after=600)
# Apart from other mail, which so never waits behind a digest for everyone.
digests = Queue("digests", threads=1, gives_up_after=2 * clock.DAY)
hooks = Queue("hooks", threads=4, gives_up_after=clock.DAY)  # push services too
exports = Queue("exports", threads=1, gives_up_after=600)
retries = Queue("retries", threads=1, gives_up_after=clock.DAY)  # of the events' own handlers
QUEUES = (retries, mail, images, digests, hooks, exports)


class Runner(Protocol):
    """Background work that keeps an order of its own. A `tasks` module adds it to `runners`."""

    def work(self) -> None: ...
    def drain(self) -> None: ...


runners: list[Runner] = []


def offer(event_id: str, event: dict[str, str]) -> None:
    for queue in QUEUES:
        if event["name"] in queue.handlers:
            queue.add(event_id, event)


def start_threads() -> None:
    for queue in QUEUES:
        for _ in range(queue.threads):
            threading.Thread(target=queue.work, name=queue.name, daemon=True).start()
    feature_modules("tasks")
    for runner in runners:
        threading.Thread(target=runner.work, daemon=True).start()


def drain() -> None:
    for queue in QUEUES:
        queue.drain()
    for runner in runners:
        runner.drain()
