from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

from ..models import Post

if TYPE_CHECKING:
    from .manager import ListingManager

# Read beyond a page's end, so that a few muted posts cost no second trip.
SPARE = 10


@dataclass(frozen=True)
class Listing:
    """A stretch of a list of posts, the same for every reader."""

    objects: ClassVar[ListingManager] = own_manager()

    ids: Sequence[int]
    posts: Sequence[Post | None]  # None for one that no list may show
    cursors: Sequence[str]
    more: bool
