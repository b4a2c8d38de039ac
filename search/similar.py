"""Finds posts whose titles look like a given one."""

from math import log

from tantivy import Query

from .index import Reader
from .matching import REPEAT_SHARE, all_of, any_of, term
from .words import Analyzer

# A link's address often spells out the title that its author gave it.
WEIGHTS = {"title": 1.0, "path": 0.7, "labels": 0.8}
# As shares of what the same title would score.
WEAK_LIKENESS, CLEAR_LIKENESS, STRONG_LIKENESS = 0.12, 0.35, 0.45
COMMON_SHARE = 0.015
MAX_TERMS = 24
# A word in more titles than both of these says little, and takes most of a search's time.
SKIPPED_SHARE, SKIPPED_COUNT = 0.1, 1000


def _rarity(count: int, total: int) -> float:
    """BM25's inverse document frequency."""
    return log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def _in_any_field(each: str) -> Query:
    weighted = [Query.boost_query(term(field, each), weight) for field, weight in WEIGHTS.items()]
    return Query.disjunction_max_query(weighted, REPEAT_SHARE)


def _terms(reader: Reader, title: str, analyzer: Analyzer) -> dict[str, int]:
    """Each with the number of titles that have it."""
    stems, variants, _unstemmed = analyzer.terms_of(title)
    terms = list(dict.fromkeys(f"{stems} {variants}".split()))[:MAX_TERMS]
    return {each: reader.frequency("title", each) for each in terms}


def _whole_score(reader: Reader, counts: dict[str, int]) -> float:
    """About what a title with all of these terms would score."""
    total = reader.searcher.num_docs
    return sum(_rarity(number, total) for number in counts.values())


def ids_much_like(reader: Reader, title: str, analyzer: Analyzer, count: int) -> list[int]:
    """For under a post, where a weak likeness is noise. By titles alone, which is several times quicker."""
    most = max(SKIPPED_SHARE * reader.searcher.num_docs, SKIPPED_COUNT)
    counts = {each: n for each, n in _terms(reader, title, analyzer).items() if n <= most}
    hits = reader.hits(any_of(term("title", each) for each in counts), count)
    enough = STRONG_LIKENESS * _whole_score(reader, counts)
    return [id_ for score, id_ in hits if score >= enough]


def ids_like(reader: Reader, title: str, analyzer: Analyzer, count: int) -> list[int]:
    """Likeliest first. Whoever types a title wants to hear of any likely one."""
    counts = _terms(reader, title, analyzer)
    whole = _whole_score(reader, counts)
    query = any_of(map(_in_any_field, counts))
    hits = [(score / whole, id_) for score, id_ in reader.hits(query, count)]
    # A weak likeness counts only if it has more to it than words that any title has.
    with_rare = set()
    if any(WEAK_LIKENESS <= share < CLEAR_LIKENESS for share, _id in hits):
        most = max(COMMON_SHARE * reader.searcher.num_docs, 3)
        rare = [each for each, number in counts.items() if len(each) > 2 and number <= most]
        needed = Query.const_score_query(any_of(map(_in_any_field, rare)), 0)
        with_rare = {id_ for _score, id_ in reader.hits(all_of([query, needed]), count)}
    return [
        id_
        for share, id_ in hits
        if share >= WEAK_LIKENESS and (share >= CLEAR_LIKENESS or id_ in with_rare)
    ]
