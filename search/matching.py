"""Makes Tantivy's queries from clauses."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from tantivy import FieldType, Occur, Query

from .index import SCHEMA, Reader
from .source import link_term
from .syntax import Clause, start_of
from .words import Analyzer, Word, analyzer_named, words_in

# How much a word counts in each field.
WEIGHTS = {
    "posts": {"title": 4.0, "labels": 1.5, "text": 1.0, "path": 0.5},
    "comments": {"text": 1.0},
}
# A word counts for its best field, and for this share of the others.
REPEAT_SHARE = 0.2
EXACT_TITLE_SCORE = 1e5
LOOSE_SCORE = 0.1
# One letter would begin a good part of all words.
MIN_PREFIX_LENGTH = 2
ELISION = re.compile(r"(?:[cdjlmnst]|qu)['’]\w{3,}")


def any_of(queries: Iterable[Query]) -> Query:
    found = list(queries)
    return found[0] if len(found) == 1 else Query.boolean_query([(Occur.Should, q) for q in found])


def all_of(queries: Iterable[Query], but_not: Iterable[Query] = ()) -> Query:
    found = [(Occur.Must, q) for q in queries] + [(Occur.MustNot, q) for q in but_not]
    is_plain = len(found) == 1 and found[0][0] == Occur.Must
    return found[0][1] if is_plain else Query.boolean_query(found)


def term(field: str, value: str) -> Query:
    return Query.term_query(SCHEMA, field, value, "freq" if field in WEIGHTS["posts"] else "basic")


def among(field: str, values: Iterable[str]) -> Query:
    """A filter, which adds nothing to relevance."""
    return Query.const_score_query(any_of(term(field, value) for value in values), 0)


def with_exact_title(query: Query, exact: str) -> Query:
    return any_of([query, Query.const_score_query(term("exact", exact), EXACT_TITLE_SCORE)])


def filter_query(name: str, values: Sequence[str]) -> Query:
    if name not in ("after", "before"):
        return among(name, values)
    start = start_of(values[0])
    lower, upper = (start, float("inf")) if name == "after" else (float("-inf"), start)
    in_range = Query.range_query(SCHEMA, "time", FieldType.Float, lower, upper, include_upper=False)
    return Query.const_score_query(in_range, 0)


def is_dotted_name(word: Word) -> bool:
    return word.text.startswith(".") and len(word.parts) == 1


def typed_words(text: str) -> list[Word]:
    """`l'école` asks for `école`."""
    return [
        word._replace(parts=word.parts[1:]) if ELISION.fullmatch(word.text) else word
        for word in words_in(text)
    ]


class Matcher:
    def __init__(self, reader: Reader, kind: str) -> None:
        self.reader, self.weights = reader, WEIGHTS[kind]

    def _in_fields(self, in_field: Callable[[str], Query]) -> Query:
        if len(self.weights) == 1:
            return in_field(*self.weights)
        weighted = [Query.boost_query(in_field(f), weight) for f, weight in self.weights.items()]
        return Query.disjunction_max_query(weighted, REPEAT_SHARE)

    def _in_order(self, terms: Sequence[str]) -> Query:
        if len(terms) == 1:
            return self._in_fields(lambda field: term(field, terms[0]))
        return self._in_fields(lambda field: Query.phrase_query(SCHEMA, field, list(terms)))

    def _in_each_language(self, stem: Callable[[Analyzer], Sequence[str]]) -> Query:
        """A query has no language, so each text is asked for the stems that it would have."""
        stemmers = defaultdict(list)
        for name in self.reader.stemmers:
            stemmers[tuple(stem(analyzer_named(name)))].append(name)
        if len(stemmers) == 1:
            return self._in_order(*stemmers)
        return any_of(
            all_of([self._in_order(terms), among("stemmer", names)])
            for terms, names in stemmers.items()
        )

    def _word(self, word: Word) -> Query:
        if is_dotted_name(word):
            return self._in_order([f".{word.joined}"])
        if word.is_unspaced:
            return self._in_order(word.parts) if word.text[1:] else term("unstemmed", word.text)
        in_parts = self._in_each_language(lambda analyzer: analyzer.stems_of(word))
        if len(word.parts) == 1:
            return in_parts
        return any_of([in_parts, self._in_each_language(lambda a: [a.stem(word.joined)])])

    def _loosely(self, word: Word) -> Query:
        """Also in a compound or, where no spaces part the words, as several words. Those count for less."""
        others = []
        if word.is_unspaced and len(word.parts) > 2:
            # Where two words meet, one pair of characters may be missing, but never two in a row.
            pairs = [self._in_order([pair]) for pair in word.parts]
            inner = (any_of(two) for two in pairwise(pairs[1:-1]))
            others.append(all_of([pairs[0], *inner, pairs[-1]]))
        starts = {analyzer_named(name).as_part_of_a_compound(word) for name in self.reader.stemmers}
        others += (
            Query.regex_query(SCHEMA, "unstemmed", f"{start}.*") for start in starts if start
        )
        return any_of(
            [self._word(word), *(Query.const_score_query(q, LOOSE_SCORE) for q in others)]
        )

    def _prefix(self, word: Word) -> Query:
        if word.is_unspaced or len(word.joined) < MIN_PREFIX_LENGTH:
            return self._word(word)
        pattern = re.sub(r"[.+#]", r"\\\g<0>", word.joined) + ".*"
        stemmed = self._in_fields(lambda field: Query.regex_query(SCHEMA, field, pattern))
        return any_of([self._word(word), stemmed, Query.regex_query(SCHEMA, "unstemmed", pattern)])

    def _phrase(self, words: list[Word]) -> Query:
        words = [word for word in words if not word.is_emoji] or words[:1]
        if len(words) == 1:
            return self._word(words[0])
        return self._in_each_language(lambda a: [s for word in words for s in a.stems_of(word)])

    def address(self, address: str, canonical: str) -> Query:
        """Posts with that link and their comments, then any text that names it."""
        linked = Query.const_score_query(term("link", link_term(canonical)), EXACT_TITLE_SCORE)
        words = list(words_in(re.sub(r"^https?://(www\.)?", "", address)))
        return any_of([linked, self._phrase(words)]) if words else linked

    def words(self, clause: Clause) -> Query:
        if clause.kind == "phrase":
            return self._phrase(list(words_in(clause.value)))
        *first, last = typed_words(clause.value)
        ending = self._prefix(last) if clause.kind == "prefix" else self._loosely(last)
        return all_of([*map(self._loosely, first), ending])
