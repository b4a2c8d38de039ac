"""Times, durations and numbers in the reader's language and time zone, through Babel.

Babel is imported late, since its data is large, and its results are cached, since it is slow.
"""

import html
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.utils.translation import gettext, to_locale
from markupsafe import Markup, escape

from .. import clock
from ..languages import current

if TYPE_CHECKING:
    from babel import Locale

SIZES = (("gigabyte", 1024**3), ("megabyte", 1024**2), ("kilobyte", 1024))
A_MONDAY = date(2024, 1, 1)


@lru_cache(maxsize=64)
def _locale(language: str) -> "Locale":
    from babel import Locale, localedata

    return Locale.parse(to_locale(language) if localedata.exists(to_locale(language)) else "en")


def babel_locale(language: str = "") -> "Locale":
    return _locale(language or current().language)


@lru_cache(maxsize=2048)
def _span(seconds: int, unit: Any, language: str) -> str:
    from babel.dates import format_timedelta

    # The threshold keeps Babel from choosing another unit than the one given.
    return format_timedelta(
        timedelta(seconds=seconds),
        unit,
        threshold=inf,
        add_direction=seconds < 0,
        locale=_locale(language),
    )


def _largest_unit(seconds: float) -> tuple[str, int]:
    return next((unit for unit in clock.UNITS if seconds >= unit[1]), ("second", 1))


def duration(seconds: float) -> str:
    unit, length = _largest_unit(seconds)
    return _span(max(1, round(seconds / length)) * length, unit, current().language)


def _ago(age: int) -> str:
    return _span(-age, _largest_unit(age)[0], current().language) if age else gettext("just now")


def ago(moment: float) -> str:
    return _ago(clock.rounded_age(moment))


@lru_cache(maxsize=8192)
def _time_element(moment: float, age: int, _locale: object) -> Markup:
    exact = clock.as_datetime(moment).isoformat("T", "seconds")
    title, text = html.escape(as_text(moment)), html.escape(_ago(age))
    return Markup(f'<time datetime="{exact}" title="{title}">{text}</time>')


def time_element(moment: float) -> Markup:
    return _time_element(moment, clock.rounded_age(moment), current())


@lru_cache(maxsize=16384)
def _day_or_time(value: date | time, language: str) -> str:
    from babel.dates import format_date, format_time

    if isinstance(value, time):
        return format_time(value, "short", locale=_locale(language))
    return format_date(value, "medium", _locale(language))


@lru_cache(maxsize=64)
def _day_and_time_pattern(language: str) -> str:
    return str(_locale(language).datetime_formats["medium"].replace("'", ""))


def as_text(moment: float) -> str:
    language, time_zone = current()
    local = datetime.fromtimestamp(moment, ZoneInfo(time_zone))
    day = _day_or_time(local.date(), language)
    hour = _day_or_time(time(local.hour, local.minute), language)
    return f"{_day_and_time_pattern(language).format(hour, day)} {local.tzname()}"


def period(label: str, short: bool = False) -> str:
    """A row of the statistics: `2026`, `2026-12`, `2026-12-27`, or a weekday in English."""
    from babel.dates import format_date, format_skeleton

    if not label[0].isdigit():
        week = (A_MONDAY + timedelta(days) for days in range(7))
        day = next(day for day in week if format_date(day, "EEEE", "en") == label)
        return format_date(day, "EEE" if short else "EEEE", babel_locale())
    if label.count("-") == 1:
        return format_skeleton("yMMM", date.fromisoformat(f"{label}-01"), locale=babel_locale())
    return _day_or_time(date.fromisoformat(label), current().language) if "-" in label else label


def month(day: date) -> str:
    from babel.dates import format_skeleton

    return format_skeleton("yMMMM", day, locale=babel_locale())


@lru_cache(maxsize=2048)
def _number(value: float, language: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, locale=_locale(language))


def number(value: float) -> str:
    return _number(value, current().language)


def percent(value: int) -> str:
    from babel.numbers import format_percent

    return format_percent(value / 100, locale=babel_locale())


def size(count: float) -> str:
    """Of a file, given in bytes."""
    from babel.units import format_unit

    unit, length = next((each for each in SIZES if count >= each[1]), SIZES[-1])
    return format_unit(round(count / length, 1), f"digital-{unit}", "short", locale=babel_locale())


def listed(items: Iterable[str]) -> str:
    """Such as "a, b, and c"."""
    from babel.lists import format_list

    return format_list(list(items), locale=babel_locale())


def listed_html(items: Iterable[str]) -> Markup:
    return Markup(listed(str(escape(item)) for item in items))
