"""Turns stored text into safe HTML. The HTML depends only on the text and its resolved mentions."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape
from typing import Any
from urllib.parse import urljoin

import nh3
from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from markupsafe import Markup, escape

from yolonews.core import budget
from yolonews.core.caching import Cache
from yolonews.core.store.manager import digest
from yolonews.core.store.outages import best_effort

from ..validation import Unacceptable, is_blank, shortened
from .addresses import SCHEMES
from .writer import TooComplex, Writer

# Shorter texts render faster than Redis could hand them over.
SHARED_CACHE_FROM = 4000
# Showing a text may take this many times its budget, since the machine may be busier than at saving.
READ_ALLOWANCE = 3

# Rendered text has every typed `<` escaped, so these match only its own tags.
FOOTNOTE_ANCHOR = re.compile(r'<(?:li id="|sup id="|a href="#)fn(?:ref)?-')
SPOILER_OR_TAG = re.compile(r"(?<=</summary>).*?</details>|<[^>]*>", re.DOTALL)
VISIBLE_TAG = re.compile(r"<(img|hr|input)\b")
ALLOWED: dict[str, Any] = {
    "tags": {*nh3.ALLOWED_TAGS, "input", "label", "section"},
    "attributes": {
        "*": {"dir"},
        "a": {"href", "title"},
        "img": {"src", "alt", "title", "loading"},
        "input": {"type", "checked", "disabled"},
        "li": {"id"},
        "ol": {"start"},
        "span": {"class"},
        "sup": {"id"},
        "pre": {"tabindex"},
        "table": {"tabindex"},
        "th": {"align"},
        "td": {"align"},
    },
    "url_schemes": SCHEMES,
    "link_rel": "nofollow ugc noopener",
}
_rendered: Cache[Markup] = Cache(megabytes=16)


class Unformatted(Markup):
    """A text as it was typed, because formatting it took too long this time."""


@dataclass(frozen=True)
class References:
    """What a text points to, outside code and links."""

    names: list[str]
    images: list[str]
    links: list[str] = field(default_factory=list)  # images too
    is_blank: bool = False


def inspect(text: str) -> References:
    """Renders a text about to be saved, refusing one that would hold up every reader."""
    names: dict[str, None] = {}

    def note(name: str) -> str:
        names[name.lower()] = None
        return name

    writer = Writer(note, settings.RENDER_BUDGET)
    try:
        html, images = writer.html(text), writer.images
    except TooComplex:
        raise Unacceptable(
            _(
                "This text takes too long to format, or grows too large. Shorten it or simplify its Markdown."
            )
        ) from None
    if len(images) > settings.MAX_IMAGES:
        raise Unacceptable(
            ngettext(
                "A text can have at most %(num)s image.",
                "A text can have at most %(num)s images.",
                settings.MAX_IMAGES,
            )
            % {"num": settings.MAX_IMAGES}
        )
    return References(
        list(names)[: settings.MAX_MENTIONS],
        list(images),
        [*writer.links, *images],
        shows_nothing(html),
    )


def shows_nothing(html: str) -> bool:
    return is_blank(plain_text(html)) and not VISIBLE_TAG.search(html)


def render_uncached(text: str, mentions: Sequence[str] = ()) -> Markup:
    usernames = {name.lower(): name for name in mentions}
    try:
        seconds = settings.RENDER_BUDGET * READ_ALLOWANCE
        return Markup(Writer(lambda name: usernames.get(name.lower()), seconds).html(text))
    except TooComplex:
        return Unformatted('<pre tabindex="0">{}</pre>').format(text)


def _cache_key(text: str, mentions: Sequence[str]) -> str:
    # The number goes up with each change to what texts render as.
    return f"html:4:{digest(' '.join(mentions) + ':' + text)}"


def forget_rendered() -> None:
    """After an erasure, since the cache is on Redis's disk too."""
    cache.delete_pattern("html:*", itersize=2000)  # type: ignore[attr-defined]


def _render_shared(text: str, mentions: Sequence[str]) -> Markup:
    key = _cache_key(text, mentions)
    with best_effort():
        if cached := cache.get(key):
            return Markup(cached)
    html = render_uncached(text, mentions)
    with best_effort():
        cache.set(key, str(html))
    return html


def render(text: str, mentions: tuple[str, ...] = ()) -> Markup:
    if not text:
        return Markup()
    seconds = 0.0
    if (html := _rendered.get((text, mentions))) is None:
        started = time.monotonic()
        # A job may go through every text of the site, which would fill Redis.
        is_shared = len(text) >= SHARED_CACHE_FROM and budget.is_in_request()
        html = (_render_shared if is_shared else render_uncached)(text, mentions)
        _rendered.put((text, mentions), html, len(text) + len(html))
        seconds = time.monotonic() - started
    budget.spend(len(text) + len(html), seconds)
    return html


def forget(text: str, mentions: Sequence[str]) -> None:
    """Drops a deleted or replaced text from the shared cache."""
    if len(text) >= SHARED_CACHE_FROM:
        with best_effort():
            cache.delete(_cache_key(text, mentions))


def with_own_footnotes(html: Markup, owner: object) -> Markup:
    """Sets their ids apart from those of any other text on the page, even an identical one."""
    return Markup(FOOTNOTE_ANCHOR.sub(rf"\g<0>{owner}-", str(html))) if "<sup" in html else html


def _absolute(address: str) -> str:
    return address if address.startswith("#fn") else urljoin(f"{settings.SITE_URL}/", address)


def with_absolute_links(html: Markup) -> str:
    """For readers of feeds and other clients, which show it away from the site."""
    return nh3.clean(html, **ALLOWED, url_relative=_absolute)


def plain_text(html: str) -> str:
    return Markup(html).striptags()


def summary(html: str, length: int) -> str:
    """The start of a rendered text, without markup, and giving no spoiler away."""
    return shortened(" ".join(unescape(SPOILER_OR_TAG.sub("", str(html))).split()), length)


def with_images_as_links(html: Markup) -> Markup:
    def as_link(image: re.Match[str]) -> str:
        proxied = re.match("/img/([0-9a-f]+)", image[1])
        address = (
            escape(bytes.fromhex(proxied[1]).decode(errors="replace")) if proxied else image[1]
        )
        address = address if address.startswith(("/", "http://", "https://")) else ""
        return f'<a href="{address}" rel="nofollow ugc noopener">{escape(unescape(image[2])) or address}</a>'

    return Markup(
        re.sub(r'<img src="([^"]*)" alt="([^"]*)"(?:[^>"]|"[^"]*")*>', as_link, str(html))
    )


def without_pictures(text: str) -> str:
    """Each becomes a link. Code such as `vec![1]` stays as it is, if it can."""
    text = re.sub(r"\r\n?", "\n", text)  # as it will be stored
    for pattern in (r"!\[\](?=\()", r"!(?=\[[^\]]{0,500}\][(\[])", r"!+(?=\[)"):
        if "![" not in text or not inspect(text).images:
            break
        text = re.sub(pattern, "[🖼]" if pattern.startswith(r"!\[") else "", text)
    return text
