from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import StatisticsManager

EPOCH = date(1970, 1, 1)


def day_number(day: date) -> int:
    return (day - EPOCH).days


def date_of(number: int) -> date:
    return EPOCH + timedelta(number)


def periods_of(number: int) -> dict[str, str]:
    day = date_of(number)
    return {"year": f"{day:%Y}", "month": f"{day:%Y%m}", "weekday": str(day.weekday())}


@dataclass(frozen=True)
class Row:
    label: str
    values: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.values)


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    @property
    def highest(self) -> int:
        return max((row.total for row in self.rows), default=0)


@dataclass(frozen=True)
class Statistics:
    objects: ClassVar[StatisticsManager] = own_manager()

    posts_by_day: Table
    votes_by_day: Table
    sign_ups_by_day: Table
    comments_by_weekday: Table
    comments_by_month: Table
    comments_by_year: Table
    review_votes: Table
