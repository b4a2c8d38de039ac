from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import MarksManager


class Marks:
    """What differs between readers of the same post: their vote, and their unread comments."""

    objects: ClassVar[MarksManager] = own_manager()
