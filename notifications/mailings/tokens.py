"""What a mail carries in place of a sign-in: its member, what it may do, and a signature.

It is short and in lower case, since it must fit in an address, and some servers change the case of those.
"""

import re
from collections.abc import Iterator

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User

TOKEN = re.compile(r"(?<![a-z0-9])(\d{1,14})-([a-z]{1,12}\d{0,14})-([0-9a-f]{20})")


def token_for(user: User, purpose: str) -> str:
    """It ends when the member changes their address."""
    signed = f"{user.id} {purpose} {user.reset_email.lower()}"
    return f"{user.id}-{purpose}-{salted_hmac('mail', signed, algorithm='sha256').hexdigest()[:20]}"


def tokens_in(text: str) -> Iterator[tuple[User, str]]:
    """The valid ones, each as its member and purpose."""
    for found in list(TOKEN.finditer(text.lower()))[:20]:
        user = User.objects.fetch(int(found[1]))
        if user and user.reset_email and constant_time_compare(found[0], token_for(user, found[2])):
            yield user, found[2]


def address_for(user: User, purpose: str) -> str:
    name, _at, host = settings.REPLY_ADDRESS.partition("@")
    return f"{name}+{token_for(user, purpose)}@{host}"
