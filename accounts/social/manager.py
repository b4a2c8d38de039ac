import orjson
from django.contrib.auth.hashers import make_password

from yolonews.core import throttles
from yolonews.core.manager import Manager
from yolonews.core.scripts import Script
from yolonews.core.validation import validated

from ..manager import as_newcomer
from ..models import Role, User
from ..validation import clean_username
from . import keys
from .models import Identity

SIGN_UP = Script("accounts/social/sign_up")
LINK = Script("accounts/social/link")
UNLINK = Script("accounts/social/unlink")


class IdentityManager(Manager[Identity]):
    def of(self, user: User) -> list[Identity]:
        linked = self.redis.hgetall(keys.user_identities(user.id))
        return [
            Identity(provider, **orjson.loads(details))
            for provider, details in sorted(linked.items())
        ]

    def owner(self, identity: Identity) -> User | None:
        user_id = self.redis.get(keys.identity(identity.digest))
        return User.objects.fetch(user_id) if user_id else None

    def sign_up(
        self, identity: Identity, username: str, invitation: str = "", *, address: str
    ) -> User:
        username = validated("username", clean_username, username)
        throttles.spend("SIGN_UP_RATE", "sign-ups from your address", address)
        account = {
            "username": username,
            "password": make_password(None),
            "email": "",
            "role": Role.MEMBER,
        }
        return User.from_record(
            SIGN_UP(**account, identity=identity, newcomer=as_newcomer(invitation))
        )

    def link(self, user: User, identity: Identity) -> None:
        LINK(actor=user.id, identity=identity)

    def unlink(self, user: User, provider: str) -> None:
        UNLINK(actor=user.id, provider=provider)
