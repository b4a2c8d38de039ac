from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import ContentManager


class Content:
    """What staff do to posts, comments and messages."""

    objects: ClassVar[ContentManager] = own_manager()
