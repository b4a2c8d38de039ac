"""Moves the primary to a replica, and loses no write.

Sentinel's own failover lets the old primary go on taking writes, which nobody will ever see again.
Here it first stops taking any, and the replicas catch up.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from redis.exceptions import RedisError, ResponseError

from .. import store
from ..errors import Refusal

T = TypeVar("T")

# If this command dies, the pause ends by itself. It must outlast both of the waits below.
PAUSE_SECONDS = 60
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


def _start(sentinel: store.Client) -> bool:
    try:
        sentinel.sentinel_failover(settings.REDIS_SERVICE)
    except ResponseError as error:
        if "NOGOODSLAVE" not in str(error):  # which also means that its news of them is old
            raise Refusal(f"Sentinel refused: {error}") from None
        return False
    return True


def move_primary() -> str:
    """Gives the new one's address."""
    if not settings.REDIS_SENTINELS:
        raise Refusal("A failover needs Sentinel. docs/reliability.md says how to set it up.")
    try:
        return _move()
    except ResponseError as error:
        raise Refusal(f"Redis refused: {error}. The account needs CLIENT and REPLICAOF.") from None


def _move() -> str:
    sentinel, service = _sentinel(), settings.REDIS_SERVICE
    former = sentinel.sentinel_get_master_addr_by_name(service)
    replicas = [each for each in sentinel.sentinel_slaves(service) if not each["is_sdown"]]
    if not replicas:
        raise Refusal("There is no replica to move to.")

    def promoted() -> tuple[str, int] | None:
        address: tuple[str, int] = sentinel.sentinel_get_master_addr_by_name(service)
        return address if address != former else None

    # One connection throughout, since the pool would follow Sentinel to the new primary.
    with store.client().client() as primary:
        primary.client_pause(PAUSE_SECONDS * 1000, all=False)
        try:
            offset = primary.info("replication")["master_repl_offset"]
            if not _wait_for(
                lambda: _have_caught_up(primary, offset, len(replicas)), CATCH_UP_SECONDS
            ):
                raise Refusal("A replica is behind or cut off, so nothing was moved.")
            if not _wait_for(lambda: _start(sentinel), CATCH_UP_SECONDS):
                raise Refusal("Sentinel knows of no good replica, so nothing was moved.")
        except BaseException:
            primary.client_unpause()
            raise
        if not (address := _wait_for(promoted, PROMOTION_SECONDS)):
            raise Refusal(
                "Sentinel promoted no replica in time. Look at its log: the pause of writes ends soon."
            )
        # The writes that were waiting are now refused, and the site's clients try the new primary.
        primary.replicaof(*address)
        primary.client_unpause()
        primary.client_kill_filter(_type="normal", skipme=True)
    return "{}:{}".format(*address)
