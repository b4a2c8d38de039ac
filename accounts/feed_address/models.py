from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script

from .. import keys
from ..models import User


@dataclass(frozen=True)
class FeedKey:
    """The secret in the address of a timeline's feed. It is derived, so a backup doesn't hold it."""

    objects: ClassVar[FeedKeyManager]

    user: User

    @property
    def secret(self) -> str:
        proof = salted_hmac("feed", f"{self.user.id} {self.user.feed_nonce}", algorithm="sha256")
        return f"{self.user.id}-{proof.hexdigest()[:32]}"

    def _url(self, syntax: str) -> str | None:
        return (
            settings.SITE_URL + path_to("timeline_feed", self.secret, syntax)
            if self.user.feed_nonce
            else None
        )

    @property
    def rss_url(self) -> str | None:
        return self._url("rss")

    @property
    def atom_url(self) -> str | None:
        return self._url("atom")


SET_NONCE = Script("accounts/feed_address/set_nonce")


class FeedKeyManager(Manager[FeedKey]):
    def renew(self, user: User) -> FeedKey:
        return FeedKey(User.from_record(SET_NONCE(actor=user.id, nonce=secrets.token_hex(8))))

    def revoke(self, user: User) -> None:
        SET_NONCE(actor=user.id)

    def owner(self, secret: str) -> User:
        user = User.objects.fetch(number_in(secret.partition("-")[0]))
        if (
            not (user and user.feed_nonce and constant_time_compare(secret, FeedKey(user).secret))
            or user.is_banned
        ):
            raise NotFound(_("This feed address is wrong, or has been revoked."))
        return user

    def owner_of_former(self, token: str) -> User:
        """For the private feeds of the site that they moved from."""
        user_id = self.redis.hget(keys.former_feed_tokens(), digest(token))
        user = User.objects.fetch(int(user_id or 0))
        if not user or user.former_feed_token != digest(token) or user.is_banned:
            raise NotFound(_("This feed address is wrong, or has been revoked."))
        return user


FeedKey.objects = FeedKeyManager()
