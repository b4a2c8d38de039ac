"""Reads a pasted list of addresses, as a mail program or a spreadsheet gives it."""

import re

from django.utils.translation import gettext as _

from yolonews.core.text.validation import Unacceptable

from ..validation import clean_email

MOST_AT_ONCE = 200
MAX_LENGTH = 50_000
# The words between addresses are names.
WORD = re.compile(r"""[^\s,;<>()"]+""")


def clean_addresses(pasted: str) -> list[str]:
    too_many = Unacceptable(_("Invite at most %(limit)s people at once.") % {"limit": MOST_AT_ONCE})
    if len(pasted) > MAX_LENGTH:
        raise too_many
    found: dict[str, str] = {}
    for line in filter(str.strip, pasted.splitlines() if pasted.strip() else ["…"]):
        words = [
            word.removeprefix("mailto:").strip("'.") for word in WORD.findall(line) if "@" in word
        ]
        for word in words or [line]:
            try:
                found.setdefault(word.lower(), clean_email(word))
            except Unacceptable:
                raise Unacceptable(
                    _("“%(text)s” doesn't look like an email address.") % {"text": word[:80]}
                ) from None
    if len(found) > MOST_AT_ONCE:
        raise too_many
    return list(found.values())
