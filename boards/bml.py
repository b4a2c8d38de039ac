"""BML, in which tribune clients write: a few tags without attributes, and all else is text."""

import re
from collections.abc import Iterator
from typing import Any, cast

from markdown_it import MarkdownIt
from markdown_it.token import Token

from yolonews.core.http.paths import path_to
from yolonews.core.text.markup.parser import MENTION, Autolinks

TAG = re.compile(r"<(/?)(b|i|u|s|tt|code)>")


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _link(address: str, label: str) -> list[Token]:
    return [
        Token("link_open", "a", 1, attrs={"href": address}),
        _text(label),
        Token("link_close", "a", -1),
    ]


def _with_mentions(text: str, env: dict[str, Any]) -> Iterator[Token]:
    position = 0
    for mention in MENTION.finditer(text):
        if username := env["member_named"](mention[1]):
            yield _text(text[position : mention.start()])
            yield from _link(path_to("user", username), mention[0])
            position = mention.end()
    yield _text(text[position:])


def _with_links(text: str, parser: MarkdownIt, env: dict[str, Any]) -> Iterator[Token]:
    position = 0
    for link in cast(Autolinks, parser.linkify).match(text):
        if parser.validateLink(address := parser.normalizeLink(link.url)):
            yield from _with_mentions(text[position : link.index], env)
            yield from _link(address, link.raw)
            env.setdefault("links", []).append(address)
            position = link.last_index
    yield from _with_mentions(text[position:], env)


def _paired_tags(text: str) -> list[re.Match[str]]:
    """Any other tag is shown as it was typed."""
    paired: list[re.Match[str]] = []
    unclosed: list[re.Match[str]] = []
    for tag in TAG.finditer(text):
        if not tag[1]:
            unclosed.append(tag)
        elif tag[2] in (opening[2] for opening in unclosed):
            while (opening := unclosed.pop())[2] != tag[2]:
                pass
            paired += (opening, tag)
    return sorted(paired, key=re.Match.start)


def parse(text: str, parser: MarkdownIt, env: dict[str, Any]) -> list[Token]:
    """As the tokens that Markdown would give, so that the two are rendered alike."""
    tokens: list[Token] = []
    position = 0
    for tag in _paired_tags(text):
        tokens += _with_links(text[position : tag.start()], parser, env)
        tokens.append(Token("bml", "code" if tag[2] == "tt" else tag[2], -1 if tag[1] else 1))
        position = tag.end()
    return [*tokens, *_with_links(text[position:], parser, env)]
