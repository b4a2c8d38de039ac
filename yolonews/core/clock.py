"""The time. Scripts read Redis's clock, so that all hosts agree, unless `at` overrides it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = (("year", 365 * DAY), ("month", 30 * DAY), ("day", DAY), ("hour", HOUR), ("minute", MINUTE))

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


def rounded_age(moment: float) -> int:
    """In seconds, rounded down to a whole number of its largest unit; 0 for under a minute."""
    seconds = now() - moment
    for _name, length in UNITS:
        if seconds >= length:
            return int(seconds // length) * length
    return 0


def next_age(moment: float) -> float:
    """When its `rounded_age` will go up."""
    seconds = now() - moment
    unit = next((length for _name, length in UNITS if seconds >= length), MINUTE)
    larger = [length for _name, length in UNITS if length > seconds]
    return moment + min([rounded_age(moment) + unit, *larger])
