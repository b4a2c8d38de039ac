"""Events: scripts append them to a stream as part of a write, and workers handle them.

An event stays in the stream until each handler has finished, or has failed and gone into the queue `retries`.
So a handler may run more than once.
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

Handler = TypeVar("Handler", bound=Callable[..., None])

GROUP = CONSUMER = "workers"
BATCH_SIZE = 100
ABANDONED_AFTER_MS = 15_000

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


def _name_of(handler: Callable[..., None]) -> str:
    return f"{handler.__module__}.{handler.__qualname__}"


def _again(event: dict[str, str]) -> Callable[..., None]:
    """The handler that failed. After an upgrade that has moved it, all run again, which is safe."""
    handlers = _handlers[event["name"]]

    def run(**payload: object) -> None:
        for handler in [h for h in handlers if _name_of(h) == event["handler"]] or handlers:
            handler(**payload)

    return run


queues.retries.handler_of = _again


def _run(handler: Callable[..., None], event_id: str, event: dict[str, str]) -> None:
    try:
        handler(**orjson.loads(event["payload"]))
    except Exception as error:
        if isinstance(error, RedisError) and as_refusal(error):
            raise  # Redis is full or away, so the event stays where it is
        logger.exception("%s failed, and will be tried again.", _name_of(handler))
        queues.retries.add(event_id, event | {"handler": _name_of(handler)})


def handle(event_id: str) -> None:
    feature_modules("tasks")
    for _, event in store.client().xrange(keys.events(), event_id, event_id):
        for handler in _handlers[event["name"]]:
            _run(handler, event_id, event)
        queues.offer(event_id, event)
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
