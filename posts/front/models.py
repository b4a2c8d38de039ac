from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

from ..models import Post
from ..polls.models import Poll

if TYPE_CHECKING:
    from .manager import FrontManager


@dataclass(frozen=True)
class Front:
    """What the home page has besides its list."""

    objects: ClassVar[FrontManager] = own_manager()

    banner: str
    headline: Post | None
    poll: Poll | None
