"""Picks the word that a misspelt one was meant to be."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

from yolonews.core.text.words import fold

from .words import PART

MIN_LIKENESS = 0.7
MAX_LENGTH_DIFFERENCE = 2
WORDS_COMPARED = 3000
CHARACTERS_COMPARED = 20_000  # of each text


def nearest(word: str, texts: Iterable[str]) -> str:
    """As one of the texts spells it, accents included."""
    counts = Counter(
        each.lower()
        for text in texts
        for each in PART.findall(text[:CHARACTERS_COMPARED])
        if abs(len(each) - len(word)) <= MAX_LENGTH_DIFFERENCE
    )
    best, best_likeness, matcher = "", MIN_LIKENESS, SequenceMatcher(b=word)
    for candidate, _count in counts.most_common(WORDS_COMPARED):
        matcher.set_seq1(fold(candidate))
        if matcher.quick_ratio() > best_likeness and (likeness := matcher.ratio()) > best_likeness:
            best, best_likeness = candidate, likeness
    return best
