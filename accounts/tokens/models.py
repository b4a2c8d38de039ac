from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from yolonews.core import clock
from yolonews.core.manager import own_manager
from yolonews.core.site import Site

from ..models import User

if TYPE_CHECKING:
    from .manager import TokenManager


@dataclass(frozen=True)
class Token:
    objects: ClassVar[TokenManager] = own_manager()

    digest: str
    name: str
    kind: str
    created: float
    used: float

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.created)

    @property
    def used_at(self) -> datetime:
        return clock.as_datetime(self.used)


@dataclass(frozen=True)
class Visit:
    """Who is asking, and all that the base layout shows: one read per request."""

    site: Site = field(default_factory=Site)
    push_id: int = 0  # read before the page's data, so that its stream starts with no gap
    user: User | None = None
    token_digest: str = ""
    unread_threads: int = 0


@dataclass(frozen=True)
class SignIn:
    token: str
    user: User
