"""Events: scripts append them to a stream as part of a write, and workers handle them.

An event stays in the stream until its handlers have finished, so each may run more than once.
"""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import orjson
from redis.exceptions import RedisError, ResponseError

from .. import keys, store
from ..discovery import feature_modules
from ..store.outages import as_refusal
from . import queues
from .queues import FAILED_EVENTS_KEPT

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


def handle_now(name: str, **payload: object) -> None:
    """For a command that loads in bulk, and has no worker to wait for."""
    run_handlers({"name": name, "payload": orjson.dumps(payload).decode()})


def _name_of(handler: Callable[..., None]) -> str:
    return f"{handler.__module__}.{handler.__qualname__}"


def _handlers_of(event: dict[str, str]) -> list[Callable[..., None]]:
    """All of them, unless the event is the retry of one."""
    feature_modules("tasks")
    handlers = _handlers[event["name"]]
    # After an upgrade that has moved the handler, all run again, which is safe.
    return [h for h in handlers if _name_of(h) == event.get("handler")] or handlers


def run_handlers(event: dict[str, str]) -> None:
    for handler in _handlers_of(event):
        handler(**orjson.loads(event["payload"]))


def _run_each(event: dict[str, str]) -> None:
    """A handler that fails gets an event of its own, so that it holds up and repeats no other."""
    handlers = _handlers_of(event)
    for handler in handlers:
        try:
            handler(**orjson.loads(event["payload"]))
        except Exception as error:
            if len(handlers) == 1 or _is_outage(error):
                raise
            logger.exception("%s failed, and will be tried again.", _name_of(handler))
            store.client().xadd(keys.events(), event | {"handler": _name_of(handler)})


def _is_outage(error: Exception) -> bool:
    return isinstance(error, RedisError) and bool(as_refusal(error))


def handle(event_id: str) -> None:
    for _, event in store.client().xrange(keys.events(), event_id, event_id):
        try:
            _run_each(event)
            if "handler" not in event:
                queues.offer(event_id, event)
        except Exception as error:
            # However long Redis is full or away, that is no reason to give an event up.
            if not _is_outage(error):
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
    queues.drain()
