"""The last check on a reply: whatever the cutting has missed, nothing private gets published."""

import re
from urllib.parse import unquote

from .original import Original

MASK = "[…]"
# What works without a sign-in: a mail's token, a one-time link, or a private feed's address.
SECRET = re.compile(
    r"\d-[a-z]{1,12}\d{0,14}-[0-9a-f]{20}|/(?:reset|confirm|setup|timeline)/(?:\d+-)?[0-9a-f]{20}"
)
# A line may be broken anywhere, and Markdown may add escapes or emphasis.
LAYOUT = re.compile(r"[\s>|\\*`\u00ad\u200b]")


def _is_private(text: str, addresses: list[str]) -> bool:
    # A scanner's link holds the real one, percent-encoded.
    bare = LAYOUT.sub("", unquote(text)).lower()
    return bool(SECRET.search(bare)) or any(address in bare for address in addresses)


def has_secret(text: str) -> bool:
    return _is_private(text, [])


def has_private(text: str, addresses: list[str], original: Original) -> bool:
    return _is_private(text, addresses) or original.has_own_sentence(text)


def masked(text: str, addresses: list[str]) -> str:
    """For a draft, so that even one which is confirmed unread gives nothing away."""
    parts = re.split(r"(\s[\s>|]*)", text)
    for length in (1, 2, 3):  # in words, since a broken line makes several of one
        for start in range(0, len(parts), 2):
            span = slice(start, start + 2 * length - 1)
            if _is_private("".join(parts[span]), addresses):
                parts[span] = [MASK, *[""] * (len(parts[span]) - 1)]
    return "".join(parts)
