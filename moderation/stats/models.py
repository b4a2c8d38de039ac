from __future__ import annotations

from calendar import day_name
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import ClassVar

from django.utils.translation import gettext_noop

from accounts.models import Role, User
from posts.models import Kind
from posts.sections import keys as section_keys
from posts.sections.models import Section
from yolonews.core import clock, store
from yolonews.core import keys as core_keys
from yolonews.core.caching import Cache
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.scripts import Script

from ..review.models import Review
from . import keys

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
    title: str  # in English, as are the labels: the page translates them, and the API doesn't
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    @property
    def highest(self) -> int:
        return max((row.total for row in self.rows), default=0)


@dataclass(frozen=True)
class Statistics:
    objects: ClassVar[StatisticsManager]

    posts_by_day: Table
    votes_by_day: Table
    sign_ups_by_day: Table
    comments_by_weekday: Table
    comments_by_month: Table
    comments_by_year: Table
    review_votes: Table


@dataclass(frozen=True)
class SectionStatistics:
    posts: int
    comments: int
    posts_by_day: Table
    threads_by_day: Table


ROLL_UP = Script("moderation/stats/roll_up")
fsck.register("moderation/stats/fsck", stage="last")  # it counts what the indexes hold
BATCH_SIZE = 200
DAYS_SHOWN = 60
MONTHS_SHOWN = 24

_section_sizes: Cache[tuple[int, int]] = Cache(megabytes=1)


def _table(
    title: str, columns: tuple[str, ...], labels: Iterable[str], counts: list[str | None]
) -> Table:
    rows = batches((int(count or 0) for count in counts), len(columns))
    return Table(
        title,
        columns,
        tuple(Row(label, tuple(row)) for label, row in zip(labels, rows, strict=True)),
    )


class StatisticsManager(Manager[Statistics]):
    def roll_up(self) -> None:
        """Each count is added and cleared in one step, so no run can lose or repeat it."""
        pending = (
            field.split()
            for field, _ in self.redis.hscan_iter(core_keys.pending_counts(), count=BATCH_SIZE)
        )
        for batch in batches(pending, BATCH_SIZE):
            ROLL_UP(
                counts=[
                    {"day": day, "measure": measure, **periods_of(int(day))}
                    for day, measure in batch
                ]
            )

    def read(self) -> Statistics:
        today = date_of(clock.day_number(clock.now()))
        this_month = today.year * 12 + today.month - 1
        months = [
            f"{n // 12}-{n % 12 + 1:02}"
            for n in range(this_month - MONTHS_SHOWN + 1, this_month + 1)
        ]
        years = [
            str(year)
            for year in range(int(self.redis.get(keys.first_year()) or today.year), today.year + 1)
        ]
        weekdays = self.redis.mget(map(keys.weekday_comments, range(7)))
        return Statistics(
            self._by_day(gettext_noop("Posts by day"), "posts"),
            self._by_day(gettext_noop("Votes by day"), "votes"),
            self._by_day(gettext_noop("Sign-ups by day"), "sign_ups"),
            _table(gettext_noop("Comments by weekday"), ("comments",), day_name, weekdays),
            self._by_kind(gettext_noop("Comments by month"), keys.monthly_comments, months),
            self._by_kind(gettext_noop("Comments by year"), keys.yearly_comments, years),
            self._review_votes(),
        )

    def of_section(self, section: Section) -> SectionStatistics:
        today, latest = clock.day_number(clock.now()), section_keys.section_latest(section.id)
        days = range(today - DAYS_SHOWN + 1, today + 1)

        def by_day(title: str, key: str) -> Table:
            spans = (("ZCOUNT", key, n * clock.DAY, f"({(n + 1) * clock.DAY}") for n in days)
            return _table(
                title, ("posts",), (date_of(n).isoformat() for n in days), store.pipelined(*spans)
            )

        posts, comments = _section_sizes.get(
            section.id, minute := clock.now() // 60
        ) or _section_sizes.put(section.id, Section.objects.size(section), 0, minute)
        active = section_keys.section_active(section.id)
        return SectionStatistics(
            posts,
            comments,
            by_day(gettext_noop("Posts by day"), latest),
            by_day(gettext_noop("Threads by the day of their last comment"), active),
        )

    def _by_day(self, title: str, measure: str) -> Table:
        today = clock.day_number(clock.now())
        days = range(today - DAYS_SHOWN + 1, today + 1)
        counts = self.redis.hmget(keys.daily_counts(measure), list(days))
        return _table(
            title, (measure.replace("_", "-"),), (date_of(day).isoformat() for day in days), counts
        )

    def _by_kind(self, title: str, key: Callable[..., str], periods: list[str]) -> Table:
        counts = self.redis.mget(
            [key(period.replace("-", ""), kind) for period in periods for kind in Kind]
        )
        return _table(title, tuple(kind.value for kind in Kind), periods, counts)

    def _review_votes(self) -> Table:
        staff = [*User.objects.with_role(Role.ADMIN), *User.objects.with_role(Role.MODERATOR)]
        rows = (Row(user.username, Review.objects.vote_counts(user)) for user in staff)
        return Table(gettext_noop("Review votes"), ("in total", "last 31 days"), tuple(rows))


Statistics.objects = StatisticsManager()
