from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from django.utils.crypto import salted_hmac

from yolonews.core.manager import own_manager

from ..models import User

if TYPE_CHECKING:
    from .manager import FeedKeyManager


@dataclass(frozen=True)
class FeedKey:
    """The secret in the address of a timeline's feed. It is derived, so a backup doesn't hold it."""

    objects: ClassVar[FeedKeyManager] = own_manager()

    user: User

    @property
    def secret(self) -> str:
        proof = salted_hmac("feed", f"{self.user.id} {self.user.feed_nonce}", algorithm="sha256")
        return f"{self.user.id}-{proof.hexdigest()[:32]}"

    def _url(self, syntax: str) -> str | None:
        return (
            f"{settings.SITE_URL}/timeline/{self.secret}/{syntax}" if self.user.feed_nonce else None
        )

    @property
    def rss_url(self) -> str | None:
        return self._url("rss")

    @property
    def atom_url(self) -> str | None:
        return self._url("atom")
