"""A ticket carries a browser from the first step of signing in to the second."""

from django.core import signing
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from yolonews.core.errors import NotSignedIn

from ..models import User

SALT = "second step"
BANNED = "banned"  # for the page on which a banned member can export and close
LIFETIME = 600


def _stamp(user: User) -> str:
    return salted_hmac(SALT, user.password_hash, algorithm="sha256").hexdigest()


def ticket_for(user: User, purpose: str = SALT) -> str:
    return signing.dumps([user.id, _stamp(user)], salt=purpose)


def holder_of(ticket: str, purpose: str = SALT, lifetime: int = 0) -> User:
    refusal = NotSignedIn(_("That took too long. Sign in again."), "ticket_expired")
    try:
        user_id, stamp = signing.loads(ticket, salt=purpose, max_age=lifetime or LIFETIME)
    except signing.BadSignature:
        raise refusal from None
    if stamp != _stamp(user := User.objects.get(user_id)):
        raise refusal
    return user
