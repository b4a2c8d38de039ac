from __future__ import annotations

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from yolonews.core import clock
from yolonews.core.http import throttles
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager, digest, once
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script

from ..models import User
from . import keys


@dataclass(frozen=True)
class Invitation:
    """Shown once: only the code's digest is kept."""

    objects: ClassVar[InvitationManager]

    code: str
    expires_at: datetime

    @property
    def url(self) -> str:
        return str(settings.SITE_URL) + path_to("signup", invitation=self.code)


def code_in(typed: str) -> str:
    """People paste the whole link."""
    return typed.strip().rpartition("=")[2]


ISSUE = Script("accounts/invitations/issue")


class InvitationManager(Manager[Invitation]):
    def issue(self, host: User, *, idempotency_key: str = "") -> Invitation:
        throttles.spend("INVITATION_RATE", _("Too many invitations."), host.id)
        request = once(idempotency_key, host.id, "invitation")
        # Only its digest is stored, so the code is derived: a retry gives the same one.
        seed = request or secrets.token_hex()
        code = salted_hmac("invitation", seed, algorithm="sha256").hexdigest()[:24]
        expires = ISSUE(actor=host.id, digest=digest(code), once=request)
        return Invitation(code, clock.as_datetime(float(expires)))

    def is_usable(self, code: str) -> bool:
        """It is not while its host is banned, nor once they have left."""
        host_id = self.redis.get(keys.invitation(digest(code_in(code))))
        host = User.objects.fetch(host_id) if host_id else None
        return bool(host and not host.is_banned and host.status != "closed")

    def invitees(self, host: User, window: Window = FIRST_PAGE) -> Page[User]:
        ids = self.page_of_ids(keys.invitees(host.id), window)
        return Page(User.objects.fetch_many(ids), ids.next)


Invitation.objects = InvitationManager()
