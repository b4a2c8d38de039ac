"""Turns stored text into safe HTML. The HTML depends only on the text and its resolved mentions."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

import nh3
from django.conf import settings
from django.core.cache import cache
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from ..manager import digest
from ..memo import Memo
from ..outages import best_effort
from ..validation import Unacceptable
from .parser import TooComplex, build_parser

# Shorter texts render faster than Redis could hand them over.
SHARED_CACHE_FROM = 4000
# A text that was accepted must still render on a busier day.
READ_ALLOWANCE = 3

_cleaner = nh3.Cleaner(
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title", "loading"},
        "ol": {"start"},
        "span": {"class"},
        "pre": {"tabindex"},
        "table": {"tabindex"},
        "th": {"align"},
        "td": {"align"},
    },
    link_rel="nofollow ugc noopener",
)
_rendered: Memo[Markup] = Memo(megabytes=16)


class _PerThread(threading.local):
    """The autolinker keeps its progress on the instance."""

    def __init__(self) -> None:
        self.parser: MarkdownIt = build_parser()


_thread = _PerThread()


@dataclass(frozen=True)
class References:
    """What a text points to, outside code and links."""

    names: list[str]
    images: list[str]


def _to_html(
    text: str, member_named: Callable[[str], str | None], seconds: float, images: dict[str, None]
) -> str:
    limits = {"earliest": time.monotonic() + seconds, "deadline": time.thread_time() + seconds}
    env = {"member_named": member_named, "images": images, **limits}
    return _cleaner.clean(_thread.parser.render(text, env))


def inspect(text: str) -> References:
    """Renders a text about to be saved, refusing one that would hold up every reader."""
    names: dict[str, None] = {}
    images: dict[str, None] = {}
    try:
        _to_html(text, lambda name: names.setdefault(name.lower()), settings.RENDER_BUDGET, images)
    except TooComplex:
        raise Unacceptable(
            "This text takes too long to format. Shorten it or simplify its Markdown."
        ) from None
    if len(images) > settings.MAX_IMAGES:
        raise Unacceptable(f"A text can have at most {settings.MAX_IMAGES} images.")
    return References(list(names)[: settings.MAX_MENTIONS], list(images))


def blocks_of(text: str) -> list[Token]:
    """The block structure of a text that `inspect` has accepted."""
    tokens: list[Token] = []
    _thread.parser.block.parse(text, _thread.parser, {"deadline": inf}, tokens)
    return tokens


def render_uncached(text: str, mentions: Sequence[str] = ()) -> Markup:
    usernames = {name.lower(): name for name in mentions}
    try:
        seconds = settings.RENDER_BUDGET * READ_ALLOWANCE
        return Markup(_to_html(text, lambda name: usernames.get(name.lower()), seconds, {}))
    except TooComplex:
        return Markup('<pre tabindex="0">{}</pre>').format(text)


def _cache_key(text: str, mentions: Sequence[str]) -> str:
    return f"html:{digest(' '.join(mentions) + ':' + text)}"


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
    if (html := _rendered.get((text, mentions))) is None:
        html = (_render_shared if len(text) >= SHARED_CACHE_FROM else render_uncached)(
            text, mentions
        )
        _rendered.put((text, mentions), html, len(text) + len(html))
    return html


def forget(text: str, mentions: Sequence[str]) -> None:
    """Drops a deleted or replaced text from the shared cache."""
    if len(text) >= SHARED_CACHE_FROM:
        with best_effort():
            cache.delete(_cache_key(text, mentions))


def with_absolute_links(html: Markup) -> str:
    """For readers of feeds and other clients, which show it away from the site."""
    base = ("rewrite_with_base", f"{settings.SITE_URL}/")
    return nh3.clean(html, url_relative=base, link_rel="nofollow ugc noopener")  # type: ignore[arg-type]


def plain_text(html: str) -> str:
    return Markup(html).striptags()
