"""A page's own title, for the submit form to offer."""

import codecs
import re
from threading import BoundedSemaphore

from django.conf import settings

from accounts.models import User
from yolonews.core import throttles
from yolonews.core.validation import CONTROLS

HEAD_SIZE = 512 * 1024
# Slow origins can hold one of a web process's threads, and no more.
_fetching = BoundedSemaphore(1)
META_CHARSET = re.compile(rb"""<meta[^<>]{1,200}charset=["']?([\w-]+)""", re.IGNORECASE)
# Python also has codecs that are not for text, or are very slow.
WEB_CODEC = re.compile(r"cp\d+|iso8859-\d+|koi8-.|shift_jis|euc_\w+|gb\w+|big5")


def _decoded(content: bytes, charset: str | None) -> str:
    if not charset and (declared := META_CHARSET.search(content, endpos=4096)):
        charset = declared[1].decode()
    try:
        codec = codecs.lookup(charset or "utf-8").name
    except (LookupError, ValueError):
        codec = "utf-8"
    if codec == "iso8859-1":
        codec = "cp1252"  # as browsers read it
    return content.decode(codec if WEB_CODEC.fullmatch(codec) else "utf-8-sig", "replace")


def title_of(url: str, member: User) -> str:
    """Empty where none can be had."""
    # Imported here, to keep a web process small until it needs them.
    from selectolax.lexbor import LexborHTMLParser

    from yolonews.core.fetching import FetchFailed, fetch

    throttles.spend("TITLE_RATE", "look-ups", member.id)
    if not _fetching.acquire(blocking=False):
        return ""
    try:
        response = fetch(url, max_size=HEAD_SIZE, seconds=settings.TITLE_TIMEOUT, truncate=True)
    except FetchFailed:
        return ""
    finally:
        _fetching.release()
    html = LexborHTMLParser(_decoded(response.content, response.charset_encoding))
    declared, plain = html.css_first('meta[property="og:title"]'), html.css_first("head > title")
    title = (declared and declared.attributes.get("content")) or (plain.text() if plain else "")
    # A title in an encoding that the page didn't name is better left to the member.
    return (
        ""
        if "\ufffd" in title
        else CONTROLS.sub("", " ".join(title.split()))[: settings.MAX_TITLE_LENGTH]
    )
