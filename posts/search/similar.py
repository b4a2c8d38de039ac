"""Finds posts whose titles look like a given one."""

from math import log

from tantivy import Query

from .index import Reader
from .matching import REPEAT_SHARE, all_of, any_of, term
from .words import Analyzer

# A link's address often spells out the title that its author gave it.
WEIGHTS = {"title": 1.0, "path": 0.7, "labels": 0.8}
CLEAR_LIKENESS = 0.35
COMMON_SHARE = 0.015
MAX_TERMS = 24


def _rarity(count: int, total: int) -> float:
    """BM25's inverse document frequency."""
    return log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def _in_any_field(each: str) -> Query:
    weighted = [Query.boost_query(term(field, each), weight) for field, weight in WEIGHTS.items()]
    return Query.disjunction_max_query(weighted, REPEAT_SHARE)


def ids_like(
    reader: Reader, title: str, analyzer: Analyzer, count: int, likeness: float
) -> list[int]:
    """Likeliest first. A `likeness` of 1 is about that of the same title."""
    stems, variants, _unstemmed = analyzer.terms_of(title)
    terms = list(dict.fromkeys(f"{stems} {variants}".split()))[:MAX_TERMS]
    counts, total = (
        {each: reader.frequency("title", each) for each in terms},
        reader.searcher.num_docs,
    )
    whole = sum(_rarity(number, total) for number in counts.values())
    query = any_of(map(_in_any_field, terms))
    hits = [(score / whole, id_) for score, id_ in reader.hits(query, count)]
    # A weak likeness counts only if it has more to it than words that any title has.
    with_rare = set()
    if any(likeness <= share < CLEAR_LIKENESS for share, _id in hits):
        rare = [t for t, n in counts.items() if len(t) > 2 and n <= max(COMMON_SHARE * total, 3)]
        needed = Query.const_score_query(any_of(map(_in_any_field, rare)), 0)
        with_rare = {id_ for _score, id_ in reader.hits(all_of([query, needed]), count)}
    return [
        id_
        for share, id_ in hits
        if share >= likeness and (share >= CLEAR_LIKENESS or id_ in with_rare)
    ]
