from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings

from yolonews.core import clock
from yolonews.core.manager import own_manager
from yolonews.core.site import Site

from ..models import User, lacks_scope

if TYPE_CHECKING:
    from .manager import TokenManager


# Each also claims to be those after it.
BROWSERS = {"Firefox/": "Firefox", "Edg/": "Edge", "Chrome/": "Chrome", "Safari/": "Safari"}
SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Mac OS": "macOS",
    "Windows": "Windows",
    "Linux": "Linux",
}


class Scope(StrEnum):
    READ = "read"
    WRITE = "write"
    MESSAGES = "messages"
    MODERATE = "moderate"
    ACCOUNT = "account"


@dataclass(frozen=True)
class Token:
    objects: ClassVar[TokenManager] = own_manager()

    digest: str
    name: str
    kind: str
    created: float
    used: float
    scopes: list[str] | None = None  # None is every power, those of later releases too
    in_browser: bool = False

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.created)

    @property
    def device(self) -> str:
        """A browser's long name for itself, as a person would say it."""
        found = (
            next((label for mark, label in marks.items() if mark in self.name), "")
            for marks in (BROWSERS, SYSTEMS)
        )
        return " on ".join(filter(None, found)) or self.name or "Unknown device"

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
    scopes: list[str] | None = None
    in_browser: bool = False  # which may have been left open, so it proves less than a token
    signed_in_time: float = 0

    def require(self, scope: Scope) -> None:
        if self.scopes is not None and scope not in self.scopes:
            raise lacks_scope(scope)

    @property
    def is_fresh(self) -> bool:
        return clock.now() < self.signed_in_time + int(settings.FRESH_SIGN_IN)


@dataclass(frozen=True)
class SignIn:
    token: str
    user: User
