"""Events: scripts append them to a stream as part of a write, and workers handle them.

An event stays in the stream until its handlers have finished, so each may run more than once.
"""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import orjson
from redis.exceptions import RedisError, ResponseError

from . import keys, outside, store
from .discovery import feature_modules
from .outages import as_refusal
from .outside import FAILED_EVENTS_KEPT

Handler = TypeVar("Handler", bound=Callable[..., None])

GROUP = CONSUMER = "workers"
BATCH_SIZE = 100
ABANDONED_AFTER_MS = 15_000
MAX_FAILURES = 10

logger = logging.getLogger(__name__)
_handlers: dict[str, list[Callable[..., None]]] = defaultdict(list)


def handles(*names: str) -> Callable[[Handler], Handler]:
    """Registers a function of a `tasks` module, which gets the payload as keyword arguments."""

    def register(handler: Handler) -> Handler:
        for name in names:
            _handlers[name].append(handler)
        return handler

    return register


def claim_new(wait_ms: int | None = None) -> list[str]:
    """Ids of events that no worker has been given yet."""
    try:
        reply = store.client().xreadgroup(
            GROUP, CONSUMER, {keys.events(): ">"}, BATCH_SIZE, wait_ms
        )
    except ResponseError as error:
        if not str(error).startswith(("NOGROUP", "UNBLOCKED")):
            raise
        _create_group()
        return claim_new(wait_ms)
    return [event_id for _, entries in reply for event_id, _ in entries]


def claim_abandoned(idle_ms: int = ABANDONED_AFTER_MS) -> list[str]:
    """Ids of events that were handed out a while ago and are still not done."""
    _create_group()
    ids: list[str] = store.client().xautoclaim(
        keys.events(), GROUP, CONSUMER, idle_ms, count=BATCH_SIZE * 10, justid=True
    )
    return ids


def _create_group() -> None:
    try:
        store.client().xgroup_create(keys.events(), GROUP, id="0", mkstream=True)
    except ResponseError as error:
        if not str(error).startswith("BUSYGROUP"):
            raise


def run_handlers(event: dict[str, str]) -> None:
    feature_modules("tasks")
    for handler in _handlers[event["name"]]:
        handler(**orjson.loads(event["payload"]))


def handle(event_id: str) -> None:
    for _, event in store.client().xrange(keys.events(), event_id, event_id):
        try:
            run_handlers(event)
            outside.offer(event_id, event)
        except Exception as error:
            # However long Redis is full or away, that is no reason to give an event up.
            if not (isinstance(error, RedisError) and as_refusal(error)):
                _count_failure(event_id, event)
            raise
    _finish(event_id)


def _count_failure(event_id: str, event: dict[str, str]) -> None:
    # Claiming without JUSTID is what raises Redis's delivery count.
    redis = store.client()
    redis.xclaim(keys.events(), GROUP, CONSUMER, 0, [event_id])
    for pending in redis.xpending_range(keys.events(), GROUP, event_id, event_id, 1):
        if pending["times_delivered"] > MAX_FAILURES:
            logger.error("Giving up on event %s (%s).", event_id, event["name"])
            redis.xadd(keys.failed_events(), event, maxlen=FAILED_EVENTS_KEPT, approximate=False)
            _finish(event_id)


def _finish(event_id: str) -> None:
    pipeline = store.client().pipeline(transaction=False)
    pipeline.xdel(keys.events(), event_id).xack(keys.events(), GROUP, event_id).execute()


def drain() -> None:
    """Handles every waiting event here and now, for commands that run without a worker."""
    while event_ids := claim_new():
        for event_id in event_ids:
            handle(event_id)
    outside.drain()
