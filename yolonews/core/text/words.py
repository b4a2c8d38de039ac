"""Comparing words as readers would, and finding any of a list of them in a text."""

from collections.abc import Iterable
from functools import cached_property

import regex

from .validation import normalize

# Marks that writers leave out. In other scripts, such as Devanagari, a mark makes another word.
OPTIONAL_MARKS = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}]\p{M}{0,4})[\u0300-\u036f]"
    r"|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\u00ad\u200c\u200d]"
)
PLAIN_LETTERS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ё": "е"}
)
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Scripts written without spaces have no word boundary to look for, so each character stands alone.
PIECE = regex.compile(r"[[\w--_]--[\u0e00-\u0e7f\u2e80-\ud7ff]]+|\S", regex.V1)


def fold(text: str) -> str:
    """Without case, accents or other ways of writing the same letters."""
    if text.isascii():
        return text.lower()
    plain = OPTIONAL_MARKS.sub("", normalize("NFKD", text).casefold())
    return normalize("NFC", plain).translate(PLAIN_LETTERS)


class Words:
    """A text, split once so that a list of any length takes one look."""

    def __init__(self, text: str) -> None:
        pieces = PIECE.findall(INVISIBLE.sub("", fold(text)))
        self.in_order = f" {' '.join(pieces)} "

    @cached_property
    def distinct(self) -> frozenset[str]:
        return frozenset(self.in_order.split())


class WordList:
    """Whole words and phrases."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._by_longest_piece: dict[str, list[Words]] = {}
        for entry in map(Words, entries):
            if entry.distinct:
                self._by_longest_piece.setdefault(max(entry.distinct, key=len), []).append(entry)
        # A text that has none of these has no entry either.
        self.pieces = frozenset(self._by_longest_piece)

    def __bool__(self) -> bool:
        return bool(self._by_longest_piece)

    def found_in(self, text: Words) -> set[str]:
        return {
            entry.in_order
            for piece in self.pieces & text.distinct
            for entry in self._by_longest_piece[piece]
            if entry.distinct <= text.distinct and entry.in_order in text.in_order
        }
