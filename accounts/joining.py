"""How people make their own accounts: by signing up, or as the first admin."""

from __future__ import annotations

import re
import secrets
from typing import ClassVar

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from yolonews.core import languages
from yolonews.core.http import throttles
from yolonews.core.store.manager import Manager, digest, once

from . import keys
from .invitations.models import code_in
from .models import Role, User, count_mail_to


class SignUp:
    objects: ClassVar[SignUpManager]


def as_newcomer(invitation: str, address: str = "") -> dict[str, str]:
    """The script argument that makes a sign-up subject to the site's policy: open, invited or closed."""
    code = code_in(invitation)
    network = re.sub(r"\.\d+$", "", address)  # IPv4's /24; an IPv6 address is a /64 already
    hashed_network = salted_hmac("network", network, algorithm="sha256").hexdigest()[:16]
    return ({"invitation": digest(code)} if code else {}) | (
        {"network": hashed_network} if address else {}
    )


def count_sign_up(address: str, email: str) -> None:
    throttles.spend("SIGN_UP_RATE", _("Too many sign-ups from your address."), address)
    count_mail_to(email)


class SignUpManager(Manager[SignUp]):
    def sign_up(
        self,
        username: str,
        password: str,
        email: str = "",
        *,
        address: str,
        invitation: str = "",
        application: str = "",
        idempotency_key: str = "",
    ) -> User:
        account = User.objects.checked_account(username, password, email)
        count_sign_up(address, account["email"])
        # Only someone who knows the password can replay the sign-up.
        proof = salted_hmac("sign-up", f"{username}:{password}", algorithm="sha256").hexdigest()
        return User.objects.store(
            account,
            role=Role.MEMBER,
            newcomer=as_newcomer(invitation, address),
            application=application or None,
            language=languages.current().language,
            once=once(idempotency_key, proof),
        )

    def new_setup_token(self) -> str | None:
        """The secret of a link that creates the first admin; None once there is one."""
        if self.redis.exists(keys.role_holders(Role.ADMIN)):
            return None
        token = secrets.token_hex(16)
        self.redis.set(keys.setup_link(digest(token)), 1, ex=settings.SETUP_LINK_LIFETIME)
        return token

    def is_setup_token(self, token: str) -> bool:
        has_admin = self.redis.exists(keys.role_holders(Role.ADMIN))
        return not has_admin and bool(self.redis.exists(keys.setup_link(digest(token))))

    def create_first_admin(
        self, token: str, username: str, password: str, email: str = "", probation: bool = False
    ) -> User:
        account = User.objects.checked_account(username, password, email)
        return User.objects.store(
            account, role=Role.ADMIN, setup_link=digest(token), probation=probation
        )


SignUp.objects = SignUpManager()
