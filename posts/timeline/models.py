from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import TimelineManager


class Timeline:
    """The posts of everyone a reader follows, and the reader's own, newest first."""

    objects: ClassVar[TimelineManager] = own_manager()
