"""Parses with pulldown-cmark, which is written in Rust and can't be extended.

Where the site's Markdown differs, the text is marked before it is parsed, with characters that Unicode
keeps for such use. `Source.restored` takes the marks out again, so code is shown as it was typed.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyromark
from pyromark import Options

from .addresses import BARE_ADDRESS, GAP, MENTION

Event = Any  # as in `pyromark.event`, and `{"Start": {"Spoiler": title}}`
Located = tuple[Event, dict[str, int]]  # with its `start` and `end`, in bytes

# The parser takes `GAP` for a letter.
FENCE = "\ufdd4"
HIDE = str.maketrans("_*~", "\ufdd1\ufdd2\ufdd3")
SHOW = str.maketrans("\ufdd1\ufdd2\ufdd3", "_*~")
MARKS = re.compile("[\ufdd0-\ufdd4]")

# With their punctuation, and full-width forms.
CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
STARS = re.compile(r"(?<![\\*])\*++")
HTML_TAG = re.compile(
    r"<(?=[A-Za-z/!?])(?![A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+>|[A-Za-z0-9][\w.+-]*+@[\w.-]++>)"
)
LONE_TILDE = re.compile(r"(?<![~\\])~(?!~)")
ESCAPED_SIGN = re.compile(r"\\[@~]")
FENCE_LINE = re.compile(
    r"^([ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?)(:{3,}+)[ \t]*+(spoiler(?: .*)?)?$", re.MULTILINE
)
MAX_SPOILER_DEPTH = 20
MARKED_FENCE = re.compile(f"(?:# )?{FENCE}([0-9]+){FENCE}")

_blocks = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
)


def _beside_cjk(stars: re.Match[str]) -> str:
    """CommonMark wants a space outside `**「…」**`, which these languages never write."""
    before, after = (
        stars.string[max(stars.start() - 1, 0) : stars.start()],
        stars.string[stars.end() : stars.end() + 1],
    )
    if not CJK.search(before + after):
        return stars[0]
    return f"{GAP * bool(before.strip())}{stars[0]}{GAP * bool(after.strip())}"


def _without_emphasis(address: re.Match[str]) -> str:
    end = len(address[0].rstrip("*"))
    return address[0] if address["www"] else address[0][:end].translate(HIDE) + address[0][end:]


class Source:
    def __init__(
        self, text: str, is_name: Callable[[str], object] = bool, is_one_line: bool = False
    ) -> None:
        self._fences: list[re.Match[str]] = []
        if not text.isascii():
            text = MARKS.sub("\ufffd", text)
            text = STARS.sub(_beside_cjk, text) if "*" in text and CJK.search(text) else text
        if "\r" in text or "\0" in text:
            text = re.sub("\r\n?", "\n", text).replace("\0", "\ufffd")
        if is_one_line:  # after a letter, nothing starts a block or a picture
            text = f"{GAP} " + text.replace("\n", " ").replace("![", f"!{GAP}[")
        elif ":::" in text and "spoiler" in text:
            text = FENCE_LINE.sub(self._as_heading, text)
        if "://" in text and ("_" in text or "*" in text or "~" in text):
            text = BARE_ADDRESS.sub(_without_emphasis, text)
        if "<" in text:  # HTML is shown as it was typed
            text = HTML_TAG.sub(f"<{GAP}", text)
        if "\\" in text:
            text = ESCAPED_SIGN.sub(rf"\g<0>{GAP}", text)
        if "_" in text and ("@" in text or "~" in text):
            text = MENTION.sub(
                lambda found: found[0].translate(HIDE) if is_name(found[1]) else found[0], text
            )
        if "~" in text:  # it takes two to strike through
            text = LONE_TILDE.sub("~".translate(HIDE), text)
        self.text, self.is_marked = text, not text.isascii() and bool(MARKS.search(text))

    def _as_heading(self, line: re.Match[str]) -> str:
        """A heading can be wherever a block can, and ends the paragraph before it."""
        self._fences.append(line)
        return f"{line[1]}# {FENCE}{len(self._fences) - 1}{FENCE}"

    def shown(self, text: str) -> str:
        """It still has its gaps, which keep an escaped `@` from being a mention."""
        if FENCE in text:
            text = MARKED_FENCE.sub(lambda found: self._typed(self._fences[int(found[1])]), text)
        return text.translate(SHOW)

    def restored(self, text: str) -> str:
        return self.shown(text).replace(GAP, "") if self.is_marked else text

    def _typed(self, fence: re.Match[str]) -> str:
        return fence[0][len(fence[1]) :]

    def events(self) -> Iterable[Event]:
        return (
            (event for event, _span in self.located())
            if self._fences
            else _blocks.events(self.text)
        )

    def located(self) -> Iterator[Located]:
        """A spoiler's end has its fence if it was left open, and else is empty."""
        events: list[Any] = list(_blocks.events_with_range(self.text, merge_text=True))
        spoilers: list[tuple[int, str]] = []  # the depth and fence of those that are open
        depth = position = 0
        while position < len(events):
            event, span = events[position]
            if fence := self._fence_at(events, position):
                closed = (
                    [
                        n
                        for n, (at, opening) in enumerate(spoilers)
                        if at == depth and opening in fence[2]
                    ]
                    if not fence[3]
                    else []
                )
                if fence[3] and len(spoilers) < MAX_SPOILER_DEPTH:
                    spoilers.append((depth, fence[2]))
                    yield {"Start": {"Spoiler": fence[3].removeprefix("spoiler").strip()}}, span
                elif closed:
                    yield from [({"End": {"Spoiler": ""}}, span)] * len(spoilers[closed[0] :])
                    del spoilers[closed[0] :]
                else:
                    yield from (
                        (each, span)
                        for each in (
                            {"Start": "Paragraph"},
                            {"Text": self._typed(fence)},
                            {"End": "Paragraph"},
                        )
                    )
                position += 3
                continue
            while "End" in event and spoilers and spoilers[-1][0] == depth:
                yield {"End": {"Spoiler": spoilers.pop()[1]}}, span
            depth += ("Start" in event) - ("End" in event)
            position += 1
            yield event, span
        end = len(self.text.encode())
        for _depth, opening in reversed(spoilers):
            yield {"End": {"Spoiler": opening}}, {"start": end, "end": end}

    def _fence_at(self, events: list[Any], position: int) -> re.Match[str] | None:
        event = events[position][0]
        if not (self._fences and "Start" in event and "Heading" in event["Start"]):
            return None
        inside = events[position + 1][0]
        found = "Text" in inside and MARKED_FENCE.fullmatch(inside["Text"])
        return self._fences[int(found[1])] if found and "End" in events[position + 2][0] else None
