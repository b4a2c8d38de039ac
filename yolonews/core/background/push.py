"""Reads the events that scripts push for browsers."""

import logging
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from redis.exceptions import RedisError

from .. import keys, store
from ..store.scripts import Script

READ = Script("core/read_pushed")
# Seconds between reads when nothing is published. They are how a dead connection is noticed.
PATIENCE = 2
RECONNECT_DELAY = 0.5

logger = logging.getLogger(__name__)


class Pushed(NamedTuple):
    id: int
    channel: str
    event: str
    data: dict[str, Any]


class News(NamedTuple):
    last_id: int
    events: list[Pushed]


def last_id() -> int:
    return int(store.client().get(keys.push_id()) or 0)


def since(last_id: int) -> News:
    found = READ(after=last_id)
    events = [
        Pushed(id_, channel, event, orjson.loads(data))
        for id_, channel, event, data in found["events"]
    ]
    return News(found["last_id"], events)


def follow() -> Iterator[News]:
    """The backlog, then each event once and in order, for ever and across restarts of Redis."""
    last_id, connected = 0, True
    while True:
        try:
            with store.client().pubsub(ignore_subscribe_messages=True) as subscription:
                subscription.subscribe(keys.push_id())
                while True:
                    yield (news := since(last_id))
                    last_id, connected = news.last_id, True
                    if subscription.get_message(timeout=PATIENCE):
                        while subscription.get_message():
                            pass
        except RedisError as error:
            if connected:
                logger.warning("Lost Redis; reconnecting: %s", error)
            connected = False
            time.sleep(RECONNECT_DELAY)
