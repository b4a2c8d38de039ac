from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import ClassVar

import orjson
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from yolonews.core import languages
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Validation

from .. import avatars
from ..joining import as_newcomer, count_sign_up
from ..models import MAIL_TOPICS, Role, User
from ..validation import clean_email, clean_username
from . import keys


def label_of(provider: str) -> str:
    return str(settings.SIGN_IN_PROVIDERS.get(provider, {}).get("label", provider))


@dataclass(frozen=True)
class Identity:
    """Someone at a provider, known by its id for them. An email address never identifies anyone."""

    objects: ClassVar[IdentityManager]

    provider: str
    digest: str
    name: str

    @property
    def provider_label(self) -> str:
        return label_of(self.provider)

    def __str__(self) -> str:
        return _("%(name)s at %(provider)s") % {"name": self.name, "provider": self.provider_label}

    @property
    def suggested_username(self) -> str:
        """Many providers name people by their email address, which must not become public."""
        name = "-".join(unicodedata.normalize("NFKD", self.name).partition("@")[0].split())
        return re.sub(r"[^A-Za-z0-9_-]", "", name).strip("-")[: settings.MAX_USERNAME_LENGTH]


SIGN_UP = Script("accounts/social/sign_up")
LINK = Script("accounts/social/link")
UNLINK = Script("accounts/social/unlink")
fsck.register("accounts/social/fsck")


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
        self,
        identity: Identity,
        username: str,
        invitation: str = "",
        *,
        address: str,
        email: str = "",
        application: str = "",
    ) -> User:
        with Validation() as check:
            username = check("username", clean_username, username)
            email = check("email", clean_email, email)
        count_sign_up(address, email)
        record = SIGN_UP(
            username=username,
            password=make_password(None),
            email=email,
            avatar=avatars.gravatar(email),
            mail=" ".join(MAIL_TOPICS),
            role=Role.MEMBER,
            language=languages.current().language,
            application=application or None,
            identity=identity,
            newcomer=as_newcomer(invitation, address),
        )
        return User.from_record(record)

    def link(self, user: User, identity: Identity) -> None:
        LINK(actor=user.id, identity=identity)

    def unlink(self, user: User, provider: str) -> None:
        UNLINK(actor=user.id, provider=provider)


Identity.objects = IdentityManager()
