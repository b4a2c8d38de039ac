import secrets

from django.utils.crypto import constant_time_compare

from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.manager import Manager
from yolonews.core.scripts import Script

from ..models import User
from .models import FeedKey

SET_NONCE = Script("accounts/feeds/set_nonce")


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
            raise NotFound("This feed address is wrong, or has been revoked.")
        return user
