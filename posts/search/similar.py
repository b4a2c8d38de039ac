"""Finds posts whose titles look like a given one."""

from math import log

from tantivy import Query

from .index import Reader
from .matching import REPEAT_SHARE, any_of, term
from .words import Analyzer

# A link's address often spells out the title that its author gave it.
WEIGHTS = {"title": 1.0, "path": 0.7, "labels": 0.8}
MAX_TERMS = 24


def _rarity(reader: Reader, each: str) -> float:
    """BM25's inverse document frequency."""
    count = min(reader.frequency("title", each), reader.searcher.num_docs)
    return log(1 + (reader.searcher.num_docs - count + 0.5) / (count + 0.5))


def ids_like(
    reader: Reader, title: str, analyzer: Analyzer, count: int, likeness: float
) -> list[int]:
    """Likeliest first. A `likeness` of 1 is about that of the same title."""
    stems, variants, _unstemmed = analyzer.terms_of(title)
    terms = list(dict.fromkeys(f"{stems} {variants}".split()))[:MAX_TERMS]
    query = any_of(
        Query.disjunction_max_query(
            [Query.boost_query(term(field, each), weight) for field, weight in WEIGHTS.items()],
            REPEAT_SHARE,
        )
        for each in terms
    )
    enough = likeness * sum(_rarity(reader, each) for each in terms)
    return [id_ for score, id_ in reader.hits(query, count) if score >= enough]
