from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import ReviewManager


class Decision(StrEnum):
    ACCEPT = "accept"
    REFUSE = "refuse"
    REWRITE = "rewrite"


class Review:
    """The moderators' votes and decisions on articles."""

    objects: ClassVar[ReviewManager] = own_manager()
