"""Times, durations and numbers in the reader's language, through Babel."""

from datetime import timedelta
from functools import lru_cache
from math import inf
from typing import Any

from django.utils.translation import get_language, gettext, to_locale

from .. import clock


@lru_cache(maxsize=2048)
def _span(seconds: int, unit: Any, language: str | None) -> str:
    from babel.dates import format_timedelta  # here, since its data is large

    # The threshold keeps Babel from choosing another unit than the one given.
    return format_timedelta(
        timedelta(seconds=seconds),
        unit,
        threshold=inf,
        add_direction=seconds < 0,
        locale=to_locale(language or "en"),
    )


def _largest_unit(seconds: float) -> tuple[str, int]:
    return next((unit for unit in clock.UNITS if seconds >= unit[1]), ("second", 1))


def duration(seconds: float) -> str:
    unit, length = _largest_unit(seconds)
    return _span(max(1, round(seconds / length)) * length, unit, get_language())


def ago(moment: float) -> str:
    if age := clock.rounded_age(moment):
        return _span(-age, _largest_unit(age)[0], get_language())
    return gettext("just now")


def as_text(moment: float) -> str:
    return f"{clock.as_datetime(moment):%Y-%m-%d %H:%M} UTC"


@lru_cache(maxsize=2048)
def _number(value: int, language: str | None) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, locale=to_locale(language or "en"))


def number(value: int) -> str:
    return _number(value, get_language())
