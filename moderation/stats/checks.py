from calendar import monthrange
from datetime import date

from yolonews.core.store import fsck

from .models import day_number, periods_of

SCRIPT = "moderation/stats/fsck"


def _with_days(period: str, kind: str) -> fsck.Subject:
    year, month = int(period[:4]), int(period[4:] or 0)
    first, last = (
        date(year, month or 1, 1),
        date(year, month or 12, monthrange(year, month or 12)[1]),
    )
    return period, kind, str(day_number(first)), str(day_number(last))


@fsck.prepares(SCRIPT, "yearly_comments")
@fsck.prepares(SCRIPT, "monthly_comments")
def add_days(subjects: list[fsck.Subject]) -> list[fsck.Subject]:
    return [_with_days(*subject) for subject in subjects]


@fsck.prepares(SCRIPT, "daily_counts")
def add_periods(subjects: list[fsck.Subject]) -> list[fsck.Subject]:
    return [(*subject, *periods_of(int(subject[0])).values()) for subject in subjects]
