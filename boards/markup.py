"""A message's markup: inline Markdown or BML, links, and times that refer to other messages."""

import re
import threading
from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import Any

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token
from markupsafe import Markup

from yolonews.core.text.markup import References, shows_nothing
from yolonews.core.text.markup.parser import build_parser

from . import bml

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
CLOCK = re.compile(
    rf"(?<![\w:])([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:([{SUPERSCRIPTS}]+)|\^(\d+))?(?!\w)",
    re.ASCII,
)
TO_DIGITS, TO_SUPERSCRIPTS = (
    str.maketrans(SUPERSCRIPTS, "0123456789"),
    str.maketrans("0123456789", SUPERSCRIPTS),
)
# The tags that tribune clients know.
TRIBUNE_TAGS = {"strong": "b", "em": "i", "code": "tt"}


def _reference(clock: re.Match[str]) -> str:
    nth = (clock[4] or clock[5] or "1").translate(TO_DIGITS)
    return f'<a class="reference" href="#t{clock[1]}{clock[2]}{clock[3]}-{nth}">{clock[0]}</a>'


def _render_text(renderer: Any, tokens: list[Token], index: int, options: Any, env: Any) -> str:
    text = escapeHtml(tokens[index].content)
    in_link = sum(token.nesting for token in tokens[:index] if token.tag == "a")
    return text if in_link or not env["links_times"] else CLOCK.sub(_reference, text)


def _render_link(renderer: Any, tokens: list[Token], index: int, options: Any, env: Any) -> str:
    return f'<a href="{escapeHtml(str(tokens[index].attrs["href"]))}" rel="nofollow ugc noopener">'


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.parser = build_parser().disable("image")
        self.parser.add_render_rule("text", _render_text)
        self.parser.add_render_rule("link_open", _render_link)


_thread = _PerThread()


def _to_html(
    text: str,
    member_named: Callable[[str], str | None],
    links_times: bool,
    is_bml: bool,
    **found: Any,
) -> str:
    parser = _thread.parser
    env = {"member_named": member_named, "links_times": links_times, "deadline": inf, **found}
    if is_bml:
        return str(
            parser.renderer.render(
                [Token("inline", "", 0, children=bml.parse(text, parser, env))], parser.options, env
            )
        )
    return str(parser.renderInline(text, env))


def inspect(text: str, is_bml: bool = False) -> References:
    names: dict[str, None] = {}
    links: list[str] = []
    html = _to_html(text, names.setdefault, False, is_bml, links=links)
    return References(list(names), [], links, shows_nothing(html))


@lru_cache(maxsize=2048)
def render(text: str, mentions: tuple[str, ...], is_bml: bool = False) -> Markup:
    usernames = {name.lower(): name for name in mentions}
    return Markup(_to_html(text, lambda name: usernames.get(name.lower()), True, is_bml))


@lru_cache(maxsize=256)
def render_for_tribune(text: str, is_bml: bool = False) -> str:
    """Those clients show a message as HTML, and find the times in it themselves."""
    html = _to_html(text, lambda name: None, False, is_bml).replace(
        ' rel="nofollow ugc noopener">', ">"
    )
    return re.sub(r"(</?)(strong|em|code)>", lambda tag: f"{tag[1]}{TRIBUNE_TAGS[tag[2]]}>", html)
