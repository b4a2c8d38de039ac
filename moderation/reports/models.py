from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from yolonews.core import clock
from yolonews.core.manager import own_manager

from ..targets import Target

if TYPE_CHECKING:
    from .manager import CaseManager

OUTCOMES = ("remove", "dismiss")


@dataclass(frozen=True)
class Report:
    reporter: str
    reason: str
    time: float

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


@dataclass(frozen=True)
class Case:
    """All the open reports about one target."""

    objects: ClassVar[CaseManager] = own_manager()

    target: Target  # as it was first reported
    report_count: int
    reports: tuple[Report, ...]
    lapsed: bool  # a message that has left its board
    later_versions: tuple[Target, ...] = ()  # that were reported too
    present: Target | None = None  # if it has been edited or deleted since

    @property
    def size(self) -> int:
        return sum(len(version.text) for version in (self.target, *self.later_versions))
