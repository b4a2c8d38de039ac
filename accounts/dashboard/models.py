from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import DashboardManager


class Subscription(StrEnum):
    NORMAL = "normal"  # replies and mentions
    SUBSCRIBED = "subscribed"
    SILENCED = "silenced"

    @classmethod
    def of(cls, subscribed_since: object, is_silenced: object) -> Subscription:
        if is_silenced:
            return cls.SILENCED
        return cls.NORMAL if subscribed_since is None else cls.SUBSCRIBED


class Dashboard:
    """The threads in which something waits for a user."""

    objects: ClassVar[DashboardManager] = own_manager()
