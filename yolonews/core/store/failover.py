"""Moves the primary to a replica, and loses no write.

Sentinel's own failover lets the old primary go on taking writes, which nobody will ever see again.
Here it first stops taking any, and the replicas catch up.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from redis import Connection, ConnectionPool, Redis, SSLConnection
from redis.exceptions import RedisError, ResponseError

from .. import store
from ..errors import Refusal

T = TypeVar("T")

# A primary that wants this many replicas refuses every write. `CLIENT PAUSE` would also hold up
# Sentinel's own messages, and so make it look down.
GATE, CLOSED = "min-replicas-to-write", "1000"
REOPEN = f"If it is still the primary, run `CONFIG SET {GATE} 0` on it, or whatever value you had."
CATCH_UP_SECONDS = 5
PROMOTION_SECONDS = 30
POLL_INTERVAL = 0.02


def _wait_for(condition: Callable[[], T], seconds: float) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL)
    return result


def _sentinel() -> store.Client:
    for sentinel in store.client().connection_pool.sentinel_manager.sentinels:
        with suppress(RedisError):
            if sentinel.sentinel_get_master_addr_by_name(settings.REDIS_SERVICE):
                return sentinel
    raise Refusal("No sentinel answers.")


def _have_caught_up(primary: store.Client, offset: int, count: int) -> bool:
    """All of them, since Sentinel may choose any."""
    facts = primary.info("replication")
    offsets = [facts[f"slave{number}"]["offset"] for number in range(facts["connected_slaves"])]
    return len(offsets) >= count and min(offsets) >= offset


def _may_have_started(sentinel: store.Client) -> bool:
    """A lost answer counts as a yes, as does a failover that is under way already."""
    try:
        sentinel.sentinel_failover(settings.REDIS_SERVICE)
    except RedisError as error:
        return not isinstance(error, ResponseError) or "INPROG" in str(error)
    return True


def _address(sentinel: store.Client) -> tuple[str, int] | None:
    with suppress(RedisError):
        host, port = sentinel.sentinel_get_master_addr_by_name(settings.REDIS_SERVICE)
        return host.decode(), port
    return None


def _close(primary: store.Client) -> str:
    """Gives the value to put back."""
    primary.replicaof("NO", "ONE")  # changes nothing, but shows now whether it is allowed
    before, _done = primary.pipeline().config_get(GATE).config_set(GATE, CLOSED).execute()
    if before[GATE] == CLOSED:
        raise Refusal(
            f"Another failover is under way, or was cut off and left the primary refusing writes. {REOPEN}"
        )
    return str(before[GATE])


def _move(sentinel: store.Client, primary: store.Client) -> tuple[str, int]:
    former = _address(sentinel)
    replicas = sum(
        not each["is_sdown"] for each in sentinel.sentinel_slaves(settings.REDIS_SERVICE)
    )
    if not (former and replicas and primary.info("replication")["role"] == "master"):
        raise Refusal("There is no replica to move to.")
    if not _have_caught_up(primary, 0, replicas):
        raise Refusal("A replica is cut off, so nothing was moved.")

    def promoted() -> tuple[str, int] | None:
        return address if (address := _address(sentinel)) != former else None

    before = _close(primary)
    offset = primary.info("replication")["master_repl_offset"]
    is_ready = _wait_for(lambda: _have_caught_up(primary, offset, replicas), CATCH_UP_SECONDS)
    if not (is_ready and _wait_for(lambda: _may_have_started(sentinel), CATCH_UP_SECONDS)):
        primary.config_set(GATE, before)
        raise Refusal(
            "A replica is behind, or Sentinel knows of no good one, so nothing was moved."
        )
    # From here on, a failure leaves it closed: two primaries that take writes would lose some.
    if not (address := _wait_for(promoted, PROMOTION_SECONDS)):
        raise Refusal(
            f"Sentinel promoted no replica in time, and the old primary refuses writes. {REOPEN}"
        )
    primary.replicaof(*address)
    primary.config_set(GATE, before)
    with suppress(ResponseError):  # in case Sentinel has just had it save the closed gate
        primary.config_rewrite()
    primary.client_kill_filter(_type="normal", skipme=True)  # so that readers move too
    return address


def move_primary() -> str:
    """Gives the new one's address."""
    if not settings.REDIS_SENTINELS:
        raise Refusal("A failover needs Sentinel. docs/reliability.md says how to set it up.")
    sentinel = _sentinel()
    # Tied to this server, since the site's own connections follow Sentinel to the new primary.
    pool = store.client().connection_pool
    host, port = pool.get_master_address()
    options = {name: v for name, v in pool.connection_kwargs.items() if name != "connection_pool"}
    kind = SSLConnection if issubclass(pool.connection_class, SSLConnection) else Connection
    with Redis.from_pool(ConnectionPool(kind, **options | {"host": host, "port": port})) as primary:
        try:
            return "{}:{}".format(*_move(sentinel, primary))
        except ResponseError as error:
            raise Refusal(
                f"Redis refused: {error}. The account needs CONFIG, CLIENT and REPLICAOF."
            ) from None
