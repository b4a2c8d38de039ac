"""The time. Scripts read Redis's clock, so that all hosts agree, unless `at` overrides it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

DAY = 86400
UNITS = (("year", 365 * DAY), ("month", 30 * DAY), ("day", DAY), ("hour", 3600), ("minute", 60))

override: float | None = None


def now() -> float:
    return time.time() if override is None else override


@contextmanager
def at(moment: float) -> Iterator[None]:
    global override
    previous, override = override, moment
    try:
        yield
    finally:
        override = previous


def day_number(moment: float) -> int:
    return int(moment // DAY)


def as_datetime(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)


def as_text(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(moment))


def plural(count: int, noun: str, several: str = "") -> str:
    return f"{count:,} {noun if abs(count) == 1 else several or noun + 's'}"


def duration(seconds: float) -> str:
    for unit, length in UNITS:
        if seconds >= length:
            return plural(round(seconds / length), unit)
    return plural(max(1, round(seconds)), "second")


def ago(moment: float) -> str:
    seconds = now() - moment
    for unit, length in UNITS:
        if seconds >= length:
            return f"{plural(int(seconds // length), unit)} ago"
    return "just now"
