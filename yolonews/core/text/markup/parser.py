"""The site's Markdown: CommonMark with tables, highlighted code, autolinks and mentions."""

import re
import time
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import Any, cast

import nh3
from ada_url import check_url
from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES
from pygments.util import ClassNotFound

from yolonews.core.http.paths import path_to

from ..links import AUTHORITY, image_uri, proxy_path
from .extensions import extend

REMOTE_NAME = r"[A-Za-z0-9_.-]{1,64}@[A-Za-z0-9.-]{0,189}[A-Za-z0-9](?::[0-9]{1,5})?"
MENTION = re.compile(
    rf"(?<![\w@/=.])(?:@|(?<!~)~(?![\w-]{{0,64}}~))({REMOTE_NAME}|[A-Za-z0-9_-]{{1,64}})(?![\w@])"
)
WORD = re.compile(r"\S+")
MAX_LINKED_WORD = 4096
MAX_AUTHORITY_LENGTH = 1000
MAX_PENDING = 1000
# Some lexers are quadratic within a line or a run of blanks, where no deadline can interrupt them.
MAX_HIGHLIGHTED_LENGTH = 10_000
MAX_HIGHLIGHTED_LINE = 500
LONG_BLANK = re.compile(r"\s{150}")
# A reference link repeats its address wherever it is used, and a table fills out its short rows.
MAX_SWELLING = 20
MAX_BLOCKS_PER_CHARACTER = 4
SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
SCHEMES = {*nh3.ALLOWED_URL_SCHEMES, "gemini", "gopher", "matrix"}


class TooComplex(Exception):
    """Rendering ran past its deadline, or would give far more than was typed."""


def size_allowed_for(text: str) -> int:
    """In characters of HTML."""
    return MAX_SWELLING * len(text) + 2000


class Autolinks(LinkifyIt):  # type: ignore[misc]
    """Links what has a scheme or starts with `www.`; `setup.py` is a file, not a site."""

    env: EnvType = {"deadline": inf}

    def pretest(self, text: str) -> bool:
        return "://" in text or "www." in text

    def test(self, text: str) -> bool:
        return self.pretest(text)

    def match(self, text: str) -> list[Any]:
        """Word by word, so that the deadline can interrupt a paragraph of links."""
        links = []
        for word in WORD.finditer(text):
            if len(word[0]) > MAX_LINKED_WORD or not self.pretest(word[0]):
                continue
            check_deadline(self.env)
            for link in super().match(word[0]) or ():
                if "://" in link.raw or link.raw.startswith("www."):
                    link.index += word.start()
                    link.last_index += word.start()
                    links.append(link)
        return links


class Parser(MarkdownIt):
    linkify: Autolinks

    def normalizeLinkText(self, link: str) -> str:
        check_deadline(self.linkify.env)  # the only hook in the loop that makes the links
        return super().normalizeLinkText(link)

    def validateLink(self, url: str) -> bool:
        """What is no link stays as it was typed, rather than become an anchor that leads nowhere."""
        check_deadline(self.linkify.env)
        if (authority := AUTHORITY.match(url)) and len(authority[1]) > MAX_AUTHORITY_LENGTH:
            return False  # too long to be checked against the banned domains
        if scheme := SCHEME.match(url):
            return scheme[1].lower() in SCHEMES and check_url(url)
        return not url.startswith("//") or check_url(f"https:{url}")


def check_deadline(env: EnvType) -> None:
    # Check the wall time first, since reading the processor time takes a system call.
    if time.monotonic() > env.get("earliest", 0) and time.thread_time() > env["deadline"]:
        raise TooComplex


def _share_deadline(state: StateCore) -> None:
    cast(Autolinks, state.md.linkify).env = state.env


def _inline_deadline(state: StateInline, silent: bool) -> bool:
    check_deadline(state.env)
    # The library copies all of the pending text for each character that it adds. Other rules
    # look back at a last word or space, so those stay.
    pending = state.pending
    if len(pending) > MAX_PENDING and not (silent or pending[-1].isalnum() or pending[-1] == " "):
        state.pushPending()
    return False


def _block_deadline(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Tables call this for each row, as a rule that might end them."""
    check_deadline(state.env)
    if len(state.tokens) > MAX_BLOCKS_PER_CHARACTER * len(state.src) + 100:
        raise TooComplex
    return False


def _check_size(state: StateCore) -> None:
    check_deadline(state.env)
    tokens = [token for block in state.tokens for token in block.children or () if token.attrs]
    addresses = sum(len(str(value)) for token in tokens for value in token.attrs.values())
    if addresses > MAX_SWELLING * len(state.src):
        raise TooComplex
    if "links" in state.env:
        state.env["links"] += (str(t.attrs.get("href") or t.attrs.get("src", "")) for t in tokens)


def _mention(state: StateInline, silent: bool) -> bool:
    """`env["member_named"]` gives the username that a typed name stands for, if any."""
    if silent or state.src[state.pos] not in "@~" or state.linkLevel:
        return False
    match = MENTION.match(state.src, state.pos, state.posMax)
    if not match or not (username := state.env["member_named"](match[1])):
        return False
    state.push("link_open", "a", 1).attrs = {"href": path_to("user", username)}
    state.push("text", "", 0).content = match[0]
    state.push("link_close", "a", -1)
    state.pos = match.end()
    return True


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None


def _highlighted(code: str, language: str, env: EnvType) -> Iterator[str]:
    lexer = _lexer(language)
    too_long = len(code) > MAX_HIGHLIGHTED_LENGTH or any(
        len(line) > MAX_HIGHLIGHTED_LINE for line in code.splitlines()
    )
    if lexer is None or too_long or LONG_BLANK.search(code):
        yield escapeHtml(code)
        return
    for kind, text in lexer.get_tokens(code):
        check_deadline(env)
        css_class = STANDARD_TYPES.get(kind, "").strip("w")
        yield (
            f'<span class="{css_class}">{escapeHtml(text)}</span>'
            if css_class
            else escapeHtml(text)
        )


def _render_code(renderer: Any, tokens: list[Token], index: int, options: Any, env: EnvType) -> str:
    token = tokens[index]
    language = token.info.strip().partition(" ")[0][:30]
    code = "".join(_highlighted(token.content, language, env))
    if len(code) > (MAX_SWELLING - 2) * len(token.content):  # such as a list of one-digit numbers
        code = escapeHtml(token.content)
    # Focusable, so that a wide block can be scrolled from the keyboard.
    return f'<pre tabindex="0"><code>{code}</code></pre>\n'


def _render_table(renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    return f'<table tabindex="0"{renderer.renderAttrs(tokens[index])}>'


def _render_cell(renderer: Any, tokens: list[Token], index: int, options: Any, env: EnvType) -> str:
    # The Content-Security-Policy forbids the style attribute that the library writes.
    token = tokens[index]
    alignment = str(token.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{token.tag} align="{alignment}">' if alignment else f"<{token.tag}>"


def _render_image(
    renderer: Any, tokens: list[Token], index: int, options: Any, env: EnvType
) -> str:
    """An outside image is shown through the site's proxy, and listed in `env["images"]`."""
    token = tokens[index]
    source = str(token.attrs["src"])
    alternative = escapeHtml(renderer.renderInlineAsText(token.children, options, env))
    if not (uri := image_uri(source)):
        return alternative
    env["images"][uri] = None
    title = f' title="{escapeHtml(str(token.attrs["title"]))}"' if "title" in token.attrs else ""
    return f'<img src="{proxy_path(uri)}" alt="{alternative}"{title} loading="lazy">'


def build_parser() -> MarkdownIt:
    parser = Parser("commonmark", {"html": False, "linkify": True})
    parser.enable(["table", "strikethrough", "linkify"])
    parser.linkify = Autolinks()
    for scheme in ("gemini:", "gopher:"):
        parser.linkify.add(scheme, "http:")
    extend(parser)
    parser.inline.ruler.before("text", "deadline", _inline_deadline)
    parser.block.ruler.before(
        "table", "deadline", _block_deadline, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    parser.inline.ruler.before("emphasis", "mention", _mention)
    parser.core.ruler.before("normalize", "deadline", _share_deadline)
    parser.core.ruler.push("size", _check_size)
    parser.add_render_rule("image", _render_image)
    for rule in ("fence", "code_block"):
        parser.add_render_rule(rule, _render_code)
    for rule in ("th_open", "td_open"):
        parser.add_render_rule(rule, _render_cell)
    parser.add_render_rule("table_open", _render_table)
    return parser
