from calendar import day_name
from collections.abc import Callable, Iterable

from accounts.models import Role, User
from posts.models import Kind
from yolonews.core import clock
from yolonews.core import keys as core_keys
from yolonews.core.manager import Manager, batches
from yolonews.core.scripts import Script

from ..review.models import Review
from . import keys
from .models import Row, Statistics, Table, date_of, periods_of

ROLL_UP = Script("moderation/stats/roll_up")
BATCH_SIZE = 200
DAYS_SHOWN = 60
MONTHS_SHOWN = 24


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
            self._by_day("Posts", "posts"),
            self._by_day("Votes", "votes"),
            self._by_day("Sign-ups", "sign_ups"),
            _table("Comments by weekday", ("comments",), day_name, weekdays),
            self._by_kind("Comments by month", keys.monthly_comments, months),
            self._by_kind("Comments by year", keys.yearly_comments, years),
            self._review_votes(),
        )

    def _by_day(self, what: str, measure: str) -> Table:
        today = clock.day_number(clock.now())
        days = range(today - DAYS_SHOWN + 1, today + 1)
        counts = self.redis.hmget(keys.daily_counts(measure), list(days))
        return _table(
            f"{what} by day", (what.lower(),), (date_of(day).isoformat() for day in days), counts
        )

    def _by_kind(self, title: str, key: Callable[..., str], periods: list[str]) -> Table:
        counts = self.redis.mget(
            [key(period.replace("-", ""), kind) for period in periods for kind in Kind]
        )
        return _table(title, tuple(kind.value for kind in Kind), periods, counts)

    def _review_votes(self) -> Table:
        staff = [*User.objects.with_role(Role.ADMIN), *User.objects.with_role(Role.MODERATOR)]
        rows = (Row(user.username, Review.objects.vote_counts(user)) for user in staff)
        return Table("Review votes", ("in total", "last 31 days"), tuple(rows))
