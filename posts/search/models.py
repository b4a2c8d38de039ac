from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import SearchManager

ORDERS = ("relevance", "date")


class Search:
    """The index of listed posts."""

    objects: ClassVar[SearchManager] = own_manager()
