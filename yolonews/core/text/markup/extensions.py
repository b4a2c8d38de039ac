"""What the site's Markdown has beyond CommonMark and tables: footnotes, tasks, spoilers, directions."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

# With their punctuation, and full-width forms.
CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space outside `**「…」**`, which these languages never write."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    if state.src[start] == "*" and CJK.search(before + after):
        for delimiter in state.delimiters[start - state.pos :]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _directions(state: StateCore) -> None:
    if RIGHT_TO_LEFT.search(state.src):
        for token in state.tokens:
            if token.level == 0 and token.nesting == 1:
                token.attrs["dir"] = "auto"


def _unused_footnotes(state: StateCore) -> None:
    """The library would drop a note that nothing refers to. Here it stays where it was typed."""
    numbers = state.env.get("footnotes", {}).get("refs", {})
    is_unused = False
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            is_unused = numbers[f":{token.meta['label']}"] == -1
        if is_unused and token.type.startswith("footnote_reference_"):
            token.type, token.hidden = "unused_footnote", True


def _spoiler(renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    if tokens[index].nesting == -1:
        return "</details>\n"
    title = tokens[index].info.strip().removeprefix("spoiler").strip() or "Spoiler"
    return f'<details><summary dir="auto">{escapeHtml(title)}</summary>\n'


def _footnote_ref(renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    number, is_first = tokens[index].meta["id"] + 1, not tokens[index].meta["subId"]
    opening = f'<sup id="fnref-{number}">' if is_first else "<sup>"
    return f'{opening}<a href="#fn-{number}">{number}</a></sup>'


def _footnote_open(renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    return f'<li id="fn-{tokens[index].meta["id"] + 1}">'


def _footnote_way_back(renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    number, is_first = tokens[index].meta["id"] + 1, not tokens[index].meta["subId"]
    return f' <a href="#fnref-{number}">↩\ufe0e</a>' if is_first else ""


def extend(parser: MarkdownIt) -> None:
    parser.use(footnote_plugin, inline=False)  # `^[a-z]` is more often a pattern than a note
    parser.use(tasklists_plugin, label=True)
    parser.use(container_plugin, "spoiler", render=_spoiler)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.core.ruler.before("footnote_tail", "unused_footnotes", _unused_footnotes)
    parser.core.ruler.push("directions", _directions)
    parser.add_render_rule("footnote_ref", _footnote_ref)
    parser.add_render_rule("footnote_open", _footnote_open)
    parser.add_render_rule("footnote_anchor", _footnote_way_back)
