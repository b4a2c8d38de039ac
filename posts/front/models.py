from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager
from yolonews.core.paging import Page

from ..models import Post
from ..polls.models import Poll

if TYPE_CHECKING:
    from .manager import FrontManager


@dataclass(frozen=True)
class Front:
    """The home page."""

    objects: ClassVar[FrontManager] = own_manager()

    posts: Page[Post]
    banner: str
    headline: Post | None
    poll: Poll | None
