"""Rate limits. If Redis can't count a request, the request is refused."""

import math
from functools import cache
from typing import Any

import limits
from django.conf import settings
from django.utils.translation import gettext as _

from .. import store
from ..errors import Throttled
from ..store.lua import source_of
from ..text import formats

_parse = cache(limits.parse)


@cache
def _counter() -> Any:
    return store.cache_client().register_script(source_of("core/count"))


def _key(rate: str, who: tuple[object, ...]) -> str:
    return _parse(getattr(settings, rate)).key_for(rate, *map(str, who))


def spend(rate: str, problem: str, *who: object) -> None:
    """Counts against the setting named `rate`, and refuses past it."""
    if not settings.RATE_LIMITS:
        return
    limit = _parse(getattr(settings, rate))
    count, milliseconds = _counter()([_key(rate, who)], [limit.get_expiry()])
    if count > limit.amount:
        wait = max(1, math.ceil(milliseconds / 1000))
        advice = _("Try again in %(wait)s.") % {"wait": formats.duration(wait)}
        raise Throttled(f"{problem} {advice}", retry_after=wait)


def forgive(rate: str, *who: object) -> None:
    if settings.RATE_LIMITS:
        store.cache_client().delete(_key(rate, who))
