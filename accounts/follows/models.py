from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import FollowManager


@dataclass(frozen=True)
class Follow:
    """Where one user stands among followers, as a given reader sees it."""

    objects: ClassVar[FollowManager] = own_manager()

    follower_count: int
    following_count: int
    followed_by_me: bool
