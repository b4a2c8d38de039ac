"""A message's markup: inline Markdown or BML, links, and times that refer to other messages."""

import re
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from yolonews.core.text.markup import References, shows_nothing
from yolonews.core.text.markup.parsing import Source
from yolonews.core.text.markup.writer import TooComplex, Writer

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


class LineWriter(Writer):
    """It has no blocks, no pictures and no titles."""

    def __init__(
        self, member_named: Callable[[str], str | None], links_times: bool = False
    ) -> None:
        super().__init__(member_named)
        self.links_times = links_times

    def words(self, text: str) -> str:
        html = super().words(text)
        return CLOCK.sub(_reference, html) if self.links_times else html

    def link(self, href: str, title: str = "") -> str:
        return super().link(href)

    def line(self, text: str, is_bml: bool) -> str:
        if is_bml:
            return bml.to_html(text, self.text)
        try:
            html = self.html(text, Source(text, self.member_named, is_one_line=True))
        except TooComplex:
            return self.text(text)
        return html.removeprefix("<p> ").removeprefix('<p dir="auto"> ').removesuffix("</p>\n")


def inspect(text: str, is_bml: bool = False) -> References:
    names: dict[str, str] = {}
    writer = LineWriter(lambda name: names.setdefault(name, name))
    html = writer.line(text, is_bml)
    return References(list(names), [], writer.links, shows_nothing(html))


@lru_cache(maxsize=2048)
def render(text: str, mentions: tuple[str, ...], is_bml: bool = False) -> Markup:
    usernames = {name.lower(): name for name in mentions}
    return Markup(
        LineWriter(lambda name: usernames.get(name.lower()), links_times=True).line(text, is_bml)
    )


@lru_cache(maxsize=256)
def render_for_tribune(text: str, is_bml: bool = False) -> str:
    """Those clients show a message as HTML, and find the times in it themselves."""
    html = (
        LineWriter(lambda name: None)
        .line(text, is_bml)
        .replace(' rel="nofollow ugc noopener">', ">")
    )
    return re.sub(r"(</?)(strong|em|code)>", lambda tag: f"{tag[1]}{TRIBUNE_TAGS[tag[2]]}>", html)
