import math
import time
from functools import cache

import limits
from django.conf import settings
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis.exceptions import ResponseError

from . import clock, store
from .errors import Throttled

_parse = cache(limits.parse)


@cache
def _limiter() -> FixedWindowRateLimiter:
    pool = store.cache_client().connection_pool
    return FixedWindowRateLimiter(RedisStorage("redis://", connection_pool=pool))


def spend(rate: str, what: str, *who: object) -> None:
    """Counts one of `what` against the setting named `rate`, and refuses past it."""
    if not settings.RATE_LIMITS:
        return
    limit, names = _parse(getattr(settings, rate)), (rate, *map(str, who))
    try:
        if _limiter().hit(limit, *names):
            return
    except ResponseError:
        return  # A full Redis can't count, yet moderators must still be able to act.
    wait = max(1, math.ceil(_limiter().get_window_stats(limit, *names).reset_time - time.time()))
    raise Throttled(f"Too many {what}. Try again in {clock.duration(wait)}.", retry_after=wait)


def forgive(rate: str, *who: object) -> None:
    if settings.RATE_LIMITS:
        _limiter().clear(_parse(getattr(settings, rate)), rate, *map(str, who))
