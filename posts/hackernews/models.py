from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import HackerNewsManager

LISTS = ("top", "new", "best", "ask", "show", "job")


class HackerNews:
    """The site in the shapes of Hacker News's API."""

    objects: ClassVar[HackerNewsManager] = own_manager()
