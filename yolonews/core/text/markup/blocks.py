"""Where a text's blocks are, for those who cut it up."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from .parsing import Source

CODE_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")


class Block(NamedTuple):
    kind: str  # `Spoiler`, `CodeBlock`, `Item` or `FootnoteDefinition`
    start: int  # in lines
    end: int
    missing: str = (
        ""  # the line that would close it, if it is left open and would swallow what is added
    )


def _missing_fence(lines: list[str]) -> str:
    if not (opening := CODE_FENCE.match(lines[0])):
        return ""
    closing = rf" {{0,3}}{opening[1]}{opening[1][0]}*\s*"
    return "" if lines[1:] and re.fullmatch(closing, lines[-1]) else opening[1]


def blocks_of(text: str) -> Iterator[Block]:
    """Those that can have blank lines in them, each after those inside it."""
    source, lines = Source(text), re.split("\r\n?|\n", text)
    content = source.text.encode()
    breaks = [found.start() for found in re.finditer(b"\n", content)]
    starts: list[tuple[str, int]] = []
    for event, span in source.located():
        if "Start" in event:
            tag = event["Start"]
            starts.append((tag if type(tag) is str else next(iter(tag)), span["start"]))
        elif "End" in event:
            kind, first = starts.pop()
            if kind not in ("Spoiler", "CodeBlock", "Item", "FootnoteDefinition"):
                continue
            start, end = (
                bisect_left(breaks, first),
                bisect_left(breaks, max(span["end"] - 1, first)) + 1,
            )
            while end > start + 1 and not lines[end - 1].strip():
                end -= 1
            missing = ""
            if kind == "Spoiler":
                missing = event["End"]["Spoiler"]
            elif kind == "CodeBlock":
                missing = _missing_fence(lines[start:end])
            is_outermost = all(outer == "Spoiler" for outer, _first in starts)
            yield Block(kind, start, end, missing if is_outermost else "")


def without_spoilers(text: str, label: str) -> str:
    """For mail, which can't fold anything away. Each becomes the label and its title."""
    lines, done = re.split(r"\r\n?|\n", text), 0
    spoilers = (
        [block for block in blocks_of(text) if block.kind == "Spoiler"] if ":::" in text else []
    )
    for _kind, start, end, _missing in sorted(spoilers):
        if start >= done:
            indent, _fence, rest = lines[start].partition(":::")
            title, done = rest.lstrip(": ").removeprefix("spoiler").strip(), end
            blank = indent.rstrip() if indent.strip().startswith(">") else ""
            lines[start:end] = [
                f"{indent}[{f'{label}: {title}' if title else label}]",
                *[blank] * (end - start - 1),
            ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() if done else text
