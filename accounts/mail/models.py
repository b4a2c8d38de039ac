from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from yolonews.core import languages
from yolonews.core.caching import Topic
from yolonews.core.errors import Conflict, Invalid, Throttled
from yolonews.core.http import throttles
from yolonews.core.site import Site
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import clean_line, validated

from ..models import Role, User, count_mail_to
from ..passwords import hashed
from ..social.models import Identity, label_of
from ..validation import MAX_EMAIL_LENGTH, clean_email, clean_password
from . import sending


class MailedLink(NamedTuple):
    user: User
    purpose: str


class Mail:
    """Links that confirm an address or reset a password, and warnings of changes to an account."""

    objects: ClassVar[MailManager]


ASK = Script("accounts/mail/ask")
MAKE_LINK = Script("accounts/mail/make_link")
CHECK_LINK = Script("accounts/mail/check_link")
USE_LINK = Script("accounts/mail/use_link", changes=[Topic.PEOPLE])
fsck.register("accounts/mail/fsck")
SUBJECTS = {
    "confirm": gettext_lazy("Confirm your email address"),
    "approve": gettext_lazy("Approve the change of your email address"),
    "reset": gettext_lazy("Reset your password"),
    "decision": gettext_lazy("Your application"),
    "invitation": gettext_lazy("You are invited"),
    "welcome": gettext_lazy("We have moved"),
    "notice": gettext_lazy("Your account was changed"),
}


def _send(address: str, template: str, **context: object) -> None:
    site = Site.read().translated()
    body = render_to_string(f"accounts/mail/{template}.txt", {"site": site, **context})
    sending.send(
        address, _("%(site)s: %(title)s") % {"site": site.name, "title": SUBJECTS[template]}, body
    )


def _send_link(user: User, address: str, purpose: str, lifetime: int, **context: object) -> None:
    token = secrets.token_hex(24)
    record = {
        "id": user.id,
        "password": user.password_hash,
        "email": user.email,
        "emailConfirmed": user.email_confirmed,
        "formerEmail": user.former_email or False,
    }
    MAKE_LINK(digest=digest(token), purpose=purpose, user=record, lifetime=lifetime)
    with languages.speaking(*user.locale):
        _send(address, purpose, user=user, token=token, lifetime=lifetime, **context)


class MailManager(Manager[Mail]):
    def ask_for_confirmation(self, user: User) -> None:
        """Sends again whichever links a new address still waits for."""
        if not (user.awaits_confirmation or user.awaits_approval):
            raise Conflict(
                _("You have no address that waits to be confirmed."), "nothing_to_confirm"
            )
        count_mail_to(user.email, user)
        ASK(event="EmailGiven", payload={"user_id": user.id})
        ASK(event="ApprovalWanted", payload={"user_id": user.id})

    def send_confirmation(self, user_id: int) -> None:
        if (user := User.objects.get(user_id)).awaits_confirmation:
            _send_link(user, user.email, "confirm", settings.CONFIRMATION_LIFETIME)

    def send_approval(self, user_id: int) -> None:
        if (user := User.objects.get(user_id)).awaits_approval:
            _send_link(user, user.former_email, "approve", settings.CONFIRMATION_LIFETIME)

    def send_notice(self, address: str, username: str, change: str, detail: str) -> None:
        detail = label_of(detail) if change in ("linked", "unlinked") else detail
        _send(address, "notice", username=username, change=change, detail=detail)

    def send_decision(self, address: str, username: str, accepted: bool, reason: str) -> None:
        _send(address, "decision", username=username, accepted=accepted, reason=reason)

    def send_invitation(self, address: str, host: User, link: str, lifetime: int) -> None:
        _send(address, "invitation", host=host, link=link, lifetime=lifetime)

    def send_welcome(self, user: User) -> None:
        _send(user.notice_email, "welcome", user=user)

    def try_out(self, admin: User, address: str) -> tuple[bool, str]:
        admin.require(Role.ADMIN)
        if not (address := validated("to", clean_email, address or admin.email)):
            raise Invalid.of(to=_("That doesn't look like an email address."))
        count_mail_to("", admin)
        return sending.try_out(address, _("A test"), _("The site can send mail."))

    def confirm(self, token: str) -> str:
        """Gives what the link was for: `confirm` or `approve`."""
        return str(USE_LINK(digest=digest(token), purpose="confirm"))

    def ask_for_reset(self, who: str, *, address: str) -> bool:
        """Does the same whoever is named, so that neither answer nor timing tells who has an account.

        False if too many were asked for that name, and no mail is sent.
        """
        who = validated("email", clean_line, who, _("email address or username"), MAX_EMAIL_LENGTH)
        throttles.spend("RESET_RATE", _("Too many requests for a reset."), address)
        try:
            throttles.spend("MAIL_RATE", _("Too many mails."), "reset", digest(who.strip().lower()))
        except Throttled:
            return False
        ASK(event="ResetAsked", payload={"who": who})
        return True

    def send_reset(self, who: str) -> None:
        for user in User.objects.known_as(who):
            if user.reset_email:
                lifetime, identities = settings.RESET_LIFETIME, Identity.objects.of(user)
                _send_link(user, user.reset_email, "reset", lifetime, identities=identities)

    def require_link(self, token: str, purpose: str) -> MailedLink:
        record, own_purpose = CHECK_LINK(digest=digest(token), purpose=purpose)
        return MailedLink(User.from_record(record), own_purpose)

    def reset_password(self, token: str, password: str, unlink: Iterable[str] = ()) -> None:
        """`unlink` names providers that must no longer lead into the account."""
        validated("password", clean_password, password)
        user = self.require_link(token, "reset").user  # before the costly hash
        providers = {identity.provider for identity in Identity.objects.of(user)} & set(unlink)
        USE_LINK(
            digest=digest(token), purpose="reset", password=hashed(password), unlink=list(providers)
        )


Mail.objects = MailManager()
