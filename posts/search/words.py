"""Turns text into the terms that are indexed and looked up. A change here needs a new `index.FORMAT`."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex
import Stemmer
from django.conf import settings

from yolonews.core.store.manager import digest
from yolonews.core.text.validation import normalize

# These scripts have no spaces between words, or, like Korean, join their particles on.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]"
# `rust`, `3.11`, `c++` and `c#` are one part each; `wi-fi`, `don't` and `node.js` have two.
PART = regex.compile(rf"{LETTER}+(?:(?<=\d)\.\d+)*(?:\+\+|#(?!\w))?", regex.V1)
WORD = regex.compile(
    rf"([{UNSPACED}]+)|((?<![\w.])\.(?=\p{{L}}))?{PART.pattern}(?:[-‑'’._]{PART.pattern})*",
    regex.V1,
)
AFTER_A_DOT = regex.compile(r"\.\p{L}+")
BEFORE_A_VERSION = regex.compile(r"\b(\p{L}{2,40})\d+\.\d")
VERSION = regex.compile(r"\d+(?:\.\d+)+")
# Marks that writers leave out. In other scripts, such as Devanagari, a mark makes another word.
OPTIONAL_MARKS = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}]\p{M}{0,4})[\u0300-\u036f]"
    r"|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\u00ad\u200c\u200d]"
)
PLAIN_LETTERS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ё": "е"}
)
MAX_TERM_LENGTH = 40
REMEMBERED_CHUNKS = 20_000
NO_STEMMER = "none"


def fold(text: str) -> str:
    """Without case, accents or other ways of writing the same letters."""
    if text.isascii():
        return text.lower()
    plain = OPTIONAL_MARKS.sub("", normalize("NFKD", text).casefold())
    return normalize("NFC", plain).translate(PLAIN_LETTERS)


class Word(NamedTuple):
    text: str
    parts: list[str]  # in a script without spaces, each pair of characters
    is_unspaced: bool

    @property
    def joined(self) -> str:
        return "".join(self.parts)[:MAX_TERM_LENGTH]


def words_in(text: str) -> Iterator[Word]:
    for match in WORD.finditer(fold(text)):
        if run := match[1]:
            yield Word(run, list(map("".join, pairwise(run))) or [run], True)
        else:
            yield Word(match[0], [part[:MAX_TERM_LENGTH] for part in PART.findall(match[0])], False)


class Terms(NamedTuple):
    """Each has spaces between its terms."""

    stems: str  # in the text's order, for phrases
    variants: str  # `wifi` for `wi-fi`, `.net` for `asp.net`, `3.11` for `v3.11.2`
    unstemmed: str  # words that differ from their stems, and single unspaced characters


class Analyzer(dict[str, Terms]):
    """For one language. Maps a chunk of text between spaces to its terms, and remembers them."""

    def __init__(self, stemmer: str) -> None:
        self.name = stemmer
        self.stem = str if stemmer == NO_STEMMER else Stemmer.Stemmer(stemmer, 0).stemWord

    def stems_of(self, word: Word) -> list[str]:
        return word.parts if word.is_unspaced else [self.stem(part) or part for part in word.parts]

    def _variants_of(self, word: Word) -> Iterator[str]:
        if len(word.parts) > 1:
            joined = dict.fromkeys([word.joined, *map("".join, pairwise(word.parts))])
            yield from map(self.stem, joined)
        if "." in word.text:
            yield from (name[:MAX_TERM_LENGTH] for name in AFTER_A_DOT.findall(word.text))
            yield from map(self.stem, BEFORE_A_VERSION.findall(word.text))
            for version in VERSION.findall(word.text):
                shorter = accumulate(version.split(".")[:4], "{}.{}".format)
                yield from (each for each in shorter if each not in word.parts)

    def __missing__(self, chunk: str) -> Terms:
        stems: list[str] = []
        variants: list[str] = []
        unstemmed: list[str] = []
        for word in words_in(chunk):
            stems += (own := self.stems_of(word))
            if word.is_unspaced:
                unstemmed += word.text
            else:
                variants += self._variants_of(word)
                unstemmed += (p for p, stem in zip(word.parts, own, strict=True) if p != stem)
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
        if (parts := [part for word in words_in(chunk) for part in word.parts])
    ]
    return digest(" ".join(chunks) or fold(title).strip())[:16]


def terms_of(title: str, tags: str, domain: str, text: str, language: str = "") -> str:
    """A post's stems as `<prominent ones>|<those of its text>`, for looking into what is indexed."""
    analyzer = analyzer_for(language or settings.LANGUAGE)
    labels = f"{title} {tags} {domain.replace('.', ' ')}"
    return f"{analyzer.terms_of(labels).stems}|{analyzer.terms_of(text).stems}"
