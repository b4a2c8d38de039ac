"""A page's own title, for the submit form to offer."""

import re
from html import unescape
from threading import BoundedSemaphore

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from yolonews.core.http import throttles
from yolonews.core.text.validation import clean_line

HEAD_SIZE = 2 * 1024 * 1024  # video sites put a megabyte of script first
# Parsing takes quadratic time over elements that are never closed.
MAX_TAGS = 5000
# Slow origins can hold one of a web process's threads, and no more.
_fetching = BoundedSemaphore(1)
ENTITY = re.compile(r"&#?\w+;")
BEFORE_SITE_NAME = r" [|·•»:–—-]{1,2} "
BOT_CHECK = re.compile(
    r"(just a moment|attention required! \| cloudflare|access denied|are you a robot|one moment, please"
    r"|checking your browser|making sure you're not a bot|ddos-guard|client challenge"
    r"|vercel security checkpoint|please wait|verifying you are human)[.…!?]*",
    re.IGNORECASE,
)


def _tidy(text: str) -> str:
    # The parser has unescaped it once, and many sites escape twice.
    line = " ".join(ENTITY.sub(lambda entity: unescape(entity[0]), text[:2000]).split())
    return clean_line(line, _("title"), len(line), required=False)


def title_in(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser("<".join(html.split("<", MAX_TAGS + 1)[: MAX_TAGS + 1]))

    def declared(name: str) -> str:
        tags = page.css(f'meta[property="{name}" i], meta[name="{name}" i]')
        return next(filter(None, (_tidy(tag.attributes.get("content") or "") for tag in tags)), "")

    page.strip_tags(["svg"])  # an icon has a title too
    own = page.css_first("title")
    title = declared("og:title") or declared("twitter:title") or _tidy(own.text() if own else "")
    if site := re.escape(declared("og:site_name")):
        title = re.sub(f"{BEFORE_SITE_NAME}{site}$|^{site}{BEFORE_SITE_NAME}", "", title, count=1)
    # A title that can't be decoded is better left to the member.
    is_useless = "\ufffd" in title or BOT_CHECK.fullmatch(title)
    return "" if is_useless else title[: settings.MAX_TITLE_LENGTH]


def title_of(url: str, member: User) -> str:
    """Empty where none can be had."""
    # Imported here, to keep a web process small until it needs them.
    from w3lib.encoding import html_to_unicode

    from yolonews.core.http.fetching import FetchFailed, fetch

    throttles.spend("TITLE_RATE", _("Too many look-ups."), member.id)
    if not _fetching.acquire(blocking=False):
        return ""
    try:
        response = fetch(url, max_size=HEAD_SIZE, seconds=settings.TITLE_TIMEOUT, truncate=True)
        return title_in(html_to_unicode(response.headers.get("Content-Type"), response.content)[1])
    except FetchFailed:
        return ""
    finally:
        _fetching.release()
