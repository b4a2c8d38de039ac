import secrets

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.mail import send_mail
from django.template.loader import render_to_string

from yolonews.core import throttles
from yolonews.core.errors import Conflict, Throttled
from yolonews.core.manager import Manager, digest
from yolonews.core.scripts import Script
from yolonews.core.validation import clean_line, validated

from ..models import User
from ..tokens.models import Token
from ..validation import MAX_EMAIL_LENGTH, clean_password
from .models import Mail

ASK = Script("accounts/mail/ask")
OWNERS = Script("accounts/mail/owners")
MAKE_LINK = Script("accounts/mail/make_link")
CHECK_LINK = Script("accounts/mail/check_link")
USE_LINK = Script("accounts/mail/use_link")
SUBJECTS = {"confirm": "Confirm your email address", "reset": "Reset your password"}


def _send_link(user: User, purpose: str, lifetime: int) -> None:
    recipient = digest(user.email.lower())
    try:
        throttles.spend("MAIL_RATE", "mails", recipient)
    except Throttled:
        return  # someone is using the site to pester this address
    token, site = secrets.token_hex(24), Token.objects.identify(None).site
    holder = {"id": user.id, "email": user.email, "password": user.password_hash}
    MAKE_LINK(digest=digest(token), purpose=purpose, user=holder, lifetime=lifetime)
    context = {"user": user, "site": site, "token": token, "lifetime": lifetime}
    body = render_to_string(f"accounts/mail/{purpose}.txt", context)
    try:
        send_mail(f"{site.name}: {SUBJECTS[purpose]}", body, None, [user.email])
    except OSError:
        throttles.forgive("MAIL_RATE", recipient)  # or the retries would use up the allowance
        raise


class MailManager(Manager[Mail]):
    def ask_for_confirmation(self, user: User) -> None:
        if not user.email or user.email_confirmed:
            raise Conflict("You have no address that waits to be confirmed.", "nothing_to_confirm")
        ASK(event="EmailGiven", payload={"user_id": user.id})

    def send_confirmation(self, user_id: int) -> None:
        user = User.objects.get(user_id)
        if user.email and not user.email_confirmed:
            _send_link(user, "confirm", settings.CONFIRMATION_LIFETIME)

    def confirm(self, token: str) -> None:
        USE_LINK(digest=digest(token), purpose="confirm")

    def ask_for_reset(self, who: str, *, address: str) -> None:
        """Does the same whoever is named, so that neither answer nor timing tells who has an account."""
        who = validated("email", clean_line, who, "email address or username", MAX_EMAIL_LENGTH)
        throttles.spend("RESET_RATE", "requests for a reset", address)
        ASK(event="ResetAsked", payload={"who": who})

    def send_reset(self, who: str) -> None:
        for user in User.objects.fetch_many(OWNERS(email=who)) or User.objects.find_many([who]):
            if user.email_confirmed:
                _send_link(user, "reset", settings.RESET_LIFETIME)

    def require_link(self, token: str, purpose: str) -> None:
        CHECK_LINK(digest=digest(token), purpose=purpose)

    def reset_password(self, token: str, password: str) -> None:
        validated("password", clean_password, password)
        self.require_link(token, "reset")  # before the costly hash
        USE_LINK(digest=digest(token), purpose="reset", password=make_password(password))
