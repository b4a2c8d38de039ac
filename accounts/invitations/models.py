from __future__ import annotations

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, NamedTuple

import orjson
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from yolonews.core import clock, languages
from yolonews.core.errors import Invalid
from yolonews.core.http import throttles
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager, digest, once
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import validated

from ..models import Role, User
from . import keys
from .addresses import clean_addresses

MAX_USES, MAX_DAYS = 10_000, 365


@dataclass(frozen=True)
class Invitation:
    objects: ClassVar[InvitationManager]

    id: str  # the code's digest, which is all that is kept
    ends: float
    uses: int = 1
    left: int = 1
    label: str = ""
    code: str = ""  # shown once

    @property
    def mailed_to(self) -> str:
        return self.label.partition(" ")[0]

    @property
    def expires_at(self) -> datetime:
        return clock.as_datetime(self.ends)

    @property
    def url(self) -> str:
        return str(settings.SITE_URL) + path_to("signup", invitation=self.code)


class Mailed(NamedTuple):
    invited: list[str]
    skipped: list[str]  # members, and those who have an open invitation


def code_from(seed: str) -> str:
    """Derived, so that a retry and the mail get the same one without its being stored."""
    return salted_hmac("invitation", seed, algorithm="sha256").hexdigest()[:24]


def _label_of(address: str) -> str:
    """Enough for its sender to know it. Those who don't join leave no address here."""
    name, _at, domain = address.lower().partition("@")
    return f"{name[:2]}…@{domain} {digest(address.lower())[:4]}"


def _seconds(days: int | None) -> int:
    if days is not None and not 1 <= days <= MAX_DAYS:
        raise Invalid.of(days=_("Give a number from 1 to %(limit)s.") % {"limit": MAX_DAYS})
    return days * clock.DAY if days else int(settings.INVITATION_LIFETIME)


def code_in(typed: str) -> str:
    """People paste the whole link."""
    return typed.strip().rpartition("=")[2]


ISSUE = Script("accounts/invitations/issue")


class InvitationManager(Manager[Invitation]):
    noun = "invitation"

    def issue(
        self, host: User, uses: int = 1, days: int | None = None, *, idempotency_key: str = ""
    ) -> Invitation:
        if uses != 1 or days is not None:
            host.require_moderator()
        if not 1 <= uses <= MAX_USES:
            raise Invalid.of(uses=_("Give a number from 1 to %(limit)s.") % {"limit": MAX_USES})
        seconds, request = _seconds(days), once(idempotency_key, host.id, "invitation")
        if not host.is_admin:
            throttles.spend("INVITATION_RATE", _("Too many invitations."), host.id)
        self.open_of(host)
        code = code_from(request or secrets.token_hex())
        ends = ISSUE(
            actor=host.id, digest=digest(code), uses=uses, seconds=seconds, label="", once=request
        )
        return Invitation(digest(code), float(ends), uses, uses, code=code)

    def mail(self, admin: User, addresses: str, days: int | None = None) -> Mailed:
        """Each gets a link of their own. Sending the same list again mails nobody twice."""
        admin.require(Role.ADMIN)
        seconds, result = _seconds(days), Mailed([], [])
        labels = {invitation.label for invitation in self.open_of(admin)}
        for address in validated("addresses", clean_addresses, addresses):
            if _label_of(address) in labels or User.objects.known_as(address):
                result.skipped.append(address)
                continue
            seed = secrets.token_hex()
            mail = {"address": address, "seed": seed, "language": languages.current().language}
            code, label = code_from(seed), _label_of(address)
            ISSUE(
                actor=admin.id, digest=digest(code), uses=1, seconds=seconds, label=label, mail=mail
            )
            result.invited.append(address)
        return result

    def open_of(self, host: User) -> list[Invitation]:
        """Those that end last come first. It forgets those that have ended."""
        key = keys.open_invitations(host.id)
        found = [
            Invitation(id_, **orjson.loads(each)) for id_, each in self.redis.hgetall(key).items()
        ]
        if ended := [each.id for each in found if each.ends <= clock.now()]:
            self.redis.hdel(key, *ended)
        return sorted(
            (each for each in found if each.id not in ended), key=lambda each: (-each.ends, each.id)
        )

    def revoke(self, host: User, invitation_id: str) -> None:
        if not self.redis.hexists(keys.open_invitations(host.id), invitation_id):
            self.found(None)
        self.redis.delete(keys.invitation(invitation_id))
        self.redis.hdel(keys.open_invitations(host.id), invitation_id)

    def is_usable(self, code: str) -> bool:
        """It is not once its host is banned, gone or stopped from inviting; nor, for many, off the staff."""
        host_id = self.redis.get(keys.invitation(name := digest(code_in(code))))
        if not (host := host_id and User.objects.fetch(host_id)):
            return False
        uses = orjson.loads(self.redis.hget(keys.open_invitations(host.id), name) or "{}").get(
            "uses", 1
        )
        is_trusted = host.may_invite and not host.is_banned and host.status != "closed"
        return is_trusted and (uses == 1 or host.is_staff)

    def invitees(self, host: User, window: Window = FIRST_PAGE) -> Page[User]:
        ids = self.page_of_ids(keys.invitees(host.id), window)
        return Page(User.objects.fetch_many(ids), ids.next)


Invitation.objects = InvitationManager()
