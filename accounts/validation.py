import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from yolonews.core.text import formats
from yolonews.core.text.validation import Unacceptable

USERNAME = re.compile(r"[A-Za-z0-9_-]+")
# Of someone on another server, who can never sign in here.
REMOTE_NAME = re.compile(r"[\w.-]{1,64}@[a-z0-9.-]{1,190}(:[0-9]{1,5})?", re.ASCII | re.IGNORECASE)
MAX_EMAIL_LENGTH = 254


def clean_username(text: str) -> str:
    name = text.strip()
    shortest, longest = settings.MIN_USERNAME_LENGTH, settings.MAX_USERNAME_LENGTH
    if not (shortest <= len(name) <= longest and USERNAME.fullmatch(name)):
        raise Unacceptable(
            _("A username has %(least)s to %(most)s ASCII letters, digits, _ and -.")
            % {"least": shortest, "most": longest}
        )
    return name


def clean_password(password: str) -> str:
    shortest, longest = settings.MIN_PASSWORD_LENGTH, settings.MAX_PASSWORD_LENGTH
    if not shortest <= len(password) <= longest:
        raise Unacceptable(
            _("A password has %(least)s to %(most)s characters.")
            % {"least": shortest, "most": formats.number(longest)}
        )
    return password


def clean_email(text: str) -> str:
    email = text.strip()
    if len(email) > MAX_EMAIL_LENGTH:
        raise Unacceptable(
            _("An email address has at most %(limit)s characters.") % {"limit": MAX_EMAIL_LENGTH}
        )
    if email:
        try:
            validate_email(email)
        except ValidationError:
            raise Unacceptable(_("That doesn't look like an email address.")) from None
    return email
