"""Turns text into the terms that are indexed and looked up. A change here needs a new `index.FORMAT`."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
import Stemmer
from django.conf import settings

from yolonews.core.store.manager import digest
from yolonews.core.text.words import fold

# These scripts have no spaces between words, or, like Korean, join their particles on.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]"
# `rust`, `3.11`, `c++` and `c#` are one part each; `wi-fi`, `don't` and `node.js` have two.
PART = regex.compile(rf"{LETTER}+(?:(?<=\d)\.\d+)*(?:\+\+|#(?!\w))?", regex.V1)
EMOJI = r"\p{Regional_Indicator}{2}|[\p{Extended_Pictographic}--[©®]]"
WORD = regex.compile(
    rf"([{UNSPACED}]+)|((?<![\w.])\.(?=\p{{L}}))?{PART.pattern}(?:[-‑'’._]{PART.pattern})*|({EMOJI})",
    regex.V1,
)
AFTER_A_DOT = regex.compile(r"\.\p{L}+")
BEFORE_A_VERSION = regex.compile(r"\b(\p{L}{2,40})\d+\.\d")
BEFORE_A_NUMBER = regex.compile(r"(\p{L}{3,40})\d{1,4}")
# Between the parts of `getElementById` or `XMLHttpRequest`.
HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})")
NAME = regex.compile(r"\p{L}{2,80}")
# These write a compound as one word. Its parts are found by the word's endings, each indexed after a `-`.
COMPOUNDING = {"da", "de", "fi", "hu", "nl", "no", "sv"}
COMPOUNDING |= {"danish", "german", "finnish", "hungarian", "dutch", "norwegian", "swedish"}
MIN_COMPOUND_LENGTH, MIN_PART_LENGTH, MIN_FIRST_PART_LENGTH = 9, 5, 3
# The French stemmer knows these endings only with the accents that folding has taken off.
FRENCH_ENDINGS = {"ee": "é", "ees": "é", "erent": "èrent"}
FRENCH_ENDING = regex.compile(rf"(?<=..)(?:{'|'.join(FRENCH_ENDINGS)})$")
VERSION = regex.compile(r"\d+(?:\.\d+)+")
MAX_TERM_LENGTH = 40
REMEMBERED_CHUNKS = 20_000
NO_STEMMER = "none"


class Word(NamedTuple):
    text: str
    parts: list[str]  # in a script without spaces, each pair of characters
    is_unspaced: bool
    is_emoji: bool = False  # found by itself, and no part of a phrase

    @property
    def joined(self) -> str:
        return "".join(self.parts)[:MAX_TERM_LENGTH]


def words_in(text: str) -> Iterator[Word]:
    for match in WORD.finditer(fold(text)):
        if run := match[1]:
            yield Word(run, list(map("".join, pairwise(run))) or [run], True)
        elif match[3]:
            yield Word(match[3], [match[3]], False, True)
        else:
            yield Word(match[0], [part[:MAX_TERM_LENGTH] for part in PART.findall(match[0])], False)


def _parts_of_names(chunk: str) -> Iterator[str]:
    """Not of a brand with two capitals, or `java` would find `JavaScript`."""
    for name in NAME.findall(chunk) if not chunk[1:].islower() else ():
        parts = HUMP.split(name)
        if len(parts) > 2 or (len(parts) == 2 and name[0].islower()):
            yield from (fold(part)[:MAX_TERM_LENGTH] for part in parts if part[1:])


class Terms(NamedTuple):
    """Each has spaces between its terms."""

    stems: str  # in the text's order, for phrases
    variants: str  # `wifi` for `wi-fi`, `.net` for `asp.net`, `3.11` for `v3.11.2`
    unstemmed: (
        str  # words that differ from their stems, single unspaced characters, compounds' endings
    )


class Analyzer(dict[str, Terms]):
    """For one language. Maps a chunk of text between spaces to its terms, and remembers them."""

    def __init__(self, stemmer: str) -> None:
        self.name = stemmer
        self._stem = str if stemmer == NO_STEMMER else Stemmer.Stemmer(stemmer, 0).stemWord

    def stem(self, word: str) -> str:
        if self.name in ("fr", "french"):
            return fold(self._stem(FRENCH_ENDING.sub(lambda end: FRENCH_ENDINGS[end[0]], word)))
        return str(self._stem(word))

    def as_part_of_a_compound(self, word: Word) -> str:
        """What the endings of the compounds that have it begin with; empty if it is too short to tell."""
        if self.name not in COMPOUNDING or not (
            word.text.isalpha() and len(word.text) >= MIN_PART_LENGTH
        ):
            return ""
        stem = self.stem(word.joined)
        return f"-{stem if len(stem) >= MIN_PART_LENGTH and word.text.startswith(stem) else word.joined}"

    def _endings_of(self, word: Word) -> Iterator[str]:
        for part in word.parts if self.name in COMPOUNDING else ():
            if len(part) >= MIN_COMPOUND_LENGTH and part.isalpha():
                starts = range(MIN_FIRST_PART_LENGTH, len(part) - MIN_PART_LENGTH + 1)
                yield from (f"-{part[start:]}" for start in (0, *starts))

    def stems_of(self, word: Word) -> list[str]:
        return word.parts if word.is_unspaced else [self.stem(part) or part for part in word.parts]

    def _variants_of(self, word: Word) -> Iterator[str]:
        if len(word.parts) > 1:
            joined = dict.fromkeys([word.joined, *map("".join, pairwise(word.parts))])
            yield from map(self.stem, joined)
        for part in word.parts:
            if name := part[-1].isdigit() and BEFORE_A_NUMBER.fullmatch(part):
                yield self.stem(name[1])
        if "." in word.text:
            yield from (name[:MAX_TERM_LENGTH] for name in AFTER_A_DOT.findall(word.text))
            yield from map(self.stem, BEFORE_A_VERSION.findall(word.text))
            for version in VERSION.findall(word.text):
                shorter = accumulate(version.split(".")[:4], "{}.{}".format)
                yield from (each for each in shorter if each not in word.parts)

    def __missing__(self, chunk: str) -> Terms:
        stems: list[str] = []
        variants = list(map(self.stem, _parts_of_names(chunk)))
        unstemmed: list[str] = []
        for word in words_in(chunk):
            if word.is_emoji:
                variants.append(word.text)
                continue
            stems += (own := self.stems_of(word))
            if word.is_unspaced:
                unstemmed += word.text
            else:
                variants += self._variants_of(word)
                unstemmed += (p for p, stem in zip(word.parts, own, strict=True) if p != stem)
                unstemmed += self._endings_of(word)
        terms = Terms(" ".join(stems), " ".join(variants), " ".join(unstemmed))
        if len(chunk) <= MAX_TERM_LENGTH:
            if len(self) >= REMEMBERED_CHUNKS:
                self.clear()
            self[chunk] = terms
        return terms

    def terms_of(self, text: str) -> Terms:
        of_chunks = zip(*map(self.__getitem__, text.split() or [""]), strict=True)
        return Terms(*(" ".join(filter(None, each)) for each in of_chunks))


analyzer_named = cache(Analyzer)


def analyzer_for(language: str) -> Analyzer:
    if settings.SEARCH_LANGUAGE and language == settings.LANGUAGE:
        return analyzer_named(settings.SEARCH_LANGUAGE)
    return _analyzer_by_code(language.partition("-")[0])


@cache
def _analyzer_by_code(code: str) -> Analyzer:
    try:
        return analyzer_named({"nb": "no", "nn": "no"}.get(code, code))
    except KeyError:
        return analyzer_named(NO_STEMMER)


def exact_term(title: str) -> str:
    """A whole title as one term, whatever its spacing and punctuation."""
    # A leading minus stays, or `a -b` would find the title "A b".
    chunks = [
        "-" * (chunk[0] == "-") + " ".join(parts)
        for chunk in title.split()
        if (parts := [part for word in words_in(chunk) if not word.is_emoji for part in word.parts])
    ]
    return digest(" ".join(chunks) or fold(title).strip())[:16]
