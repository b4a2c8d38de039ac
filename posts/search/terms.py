"""Turns text into the terms that are indexed and looked up. After changing this, run `reindex`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings

from yolonews.core.store.manager import digest
from yolonews.core.text.validation import normalize

# Thai, Japanese and Chinese have no spaces, and Korean joins its particles on.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
WORD = re.compile(rf"([{UNSPACED}]+)|(\.(?=[a-z]))?([^\W_{UNSPACED}]+)(\+\+|#(?!\w))?")
ACCENTS = re.compile("[\u0300-\u036f]")
PLAIN_LETTERS = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
FILTER = re.compile(r"(?<!\S)(tag|domain|by):(\S+)", re.IGNORECASE)
MAX_TERM_LENGTH = 40
MAX_TERMS_OF_A_TEXT = 3000
MAX_TERMS_OF_A_QUERY = 32


class Query(NamedTuple):
    terms: list[str]
    exact_title: str
    filters: list[tuple[str, str]]


def _fold(text: str) -> str:
    decomposed = normalize("NFKD", text).casefold()
    return normalize("NFC", ACCENTS.sub("", decomposed)).translate(PLAIN_LETTERS)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    import snowballstemmer  # here, since it loads every language

    return str(snowballstemmer.stemmer(settings.SEARCH_LANGUAGE).stemWord(word[:MAX_TERM_LENGTH]))


def _terms(text: str, for_index: bool) -> Iterator[str]:
    """For the index, every form of a word. For a query, only its most specific form."""
    for match in WORD.finditer(text := _fold(text)):
        run, dot, word, sign = match.groups()
        if run:
            yield from (run[n : n + 2] for n in range(len(run) - 1))
            yield from run if for_index or len(run) == 1 else ()
        elif sign:
            yield word[:MAX_TERM_LENGTH] + sign
        else:
            # `.NET` is a name, while `example.net` is two words.
            asks_for_dot = dot and not for_index and not text[: match.start()][-1:].strip()
            if dot and (for_index or asks_for_dot):
                yield dot + word[:MAX_TERM_LENGTH]
            if not asks_for_dot:
                yield _stem(word)


def _exact(title: str) -> str:
    """A whole title as one term, whatever its spacing and punctuation."""
    folded = _fold(title)
    words = " ".join(match[0].lstrip(".") for match in WORD.finditer(folded))
    return f"={digest(words or folded.strip())[:12]}"


def terms_of(title: str, tags: str, domain: str, text: str) -> str:
    """`<prominent terms>|<the others>`, each with spaces between them."""
    labels = f"{title} {tags} {domain.replace('.', ' ')}"
    prominent = dict.fromkeys([_exact(title), *_terms(labels, for_index=True)])
    others = [term for term in dict.fromkeys(_terms(text, for_index=True)) if term not in prominent]
    return f"{' '.join(prominent)}|{' '.join(others[:MAX_TERMS_OF_A_TEXT])}"


def parse(query: str) -> Query:
    words = FILTER.sub(" ", query)
    terms = list(dict.fromkeys(_terms(words, for_index=False)))[:MAX_TERMS_OF_A_QUERY]
    filters = [(name.lower(), value.lower()) for name, value in FILTER.findall(query)]
    return Query(terms, _exact(words) if words.strip() else "", filters[:MAX_TERMS_OF_A_QUERY])
