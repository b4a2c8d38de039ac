"""Word-level differences: for showing a revision, and for storing one small."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from typing import NamedTuple

LINES, WORDS = re.compile(r"[^\n]*\n|[^\n]+"), re.compile(r"\w+ ?|\W")
# Matching is quadratic. Past this many pairs, a stretch counts as replaced whole.
MAX_COMPARISONS = 4_000_000


class Change(NamedTuple):
    """Replaces `old[start:end]`."""

    start: int
    end: int
    text: str


class Piece(NamedTuple):
    kind: str  # same, removed or added
    text: str


def _shared_length(a: list[str], b: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(a, b, strict=False)))


def differing_ranges(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Start and end in `old`, then in `new`, of each stretch that differs."""
    head = _shared_length(old, new)
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(a) * len(b) > MAX_COMPARISONS:
        yield head, head + len(a), head, head + len(b)
        return
    for tag, i1, i2, j1, j2 in SequenceMatcher(None, a, b).get_opcodes():
        if tag != "equal":
            yield head + i1, head + i2, head + j1, head + j2


def _changes_by(unit: re.Pattern[str], old: str, new: str, offset: int = 0) -> Iterator[Change]:
    a, b = unit.findall(old), unit.findall(new)
    starts = list(accumulate(map(len, a), initial=offset))
    for i1, i2, j1, j2 in differing_ranges(a, b):
        yield Change(starts[i1], starts[i2], "".join(b[j1:j2]))


def changes(old: str, new: str) -> list[Change]:
    return [
        change
        for start, end, text in _changes_by(LINES, old, new)
        for change in _changes_by(WORDS, old[start:end], text, start)
    ]


def pieces(old: str, patch: list[Change]) -> Iterator[Piece]:
    position = 0
    for start, end, text in patch:
        yield from (
            Piece("same", old[position:start]),
            Piece("removed", old[start:end]),
            Piece("added", text),
        )
        position = end
    yield Piece("same", old[position:])


def patched(old: str, patch: list[Change]) -> str:
    return "".join(piece.text for piece in pieces(old, patch) if piece.kind != "removed")
