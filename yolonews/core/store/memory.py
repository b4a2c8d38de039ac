"""What takes Redis's memory, and how fast that grows."""

from collections import Counter
from typing import NamedTuple

from redis.exceptions import ResponseError

from .. import store
from ..errors import Refusal
from .keyspace import identify
from .manager import batches

# Past so many keys of one kind, only one in `SAMPLE_EVERY` is measured.
MEASURED_IN_FULL = 3000
SAMPLE_EVERY = 20
UNKNOWN = ("", "not this site's")


class Use(NamedTuple):
    feature: str
    pattern: str
    keys: int
    size: int


def uses() -> list[Use]:
    """Largest first. It walks all of Redis in small steps, so it is not for a request."""
    try:
        store.client().memory_usage("anything")
    except ResponseError as error:
        raise Refusal(f"This Redis won't tell what its keys take: {error}") from None
    counts: Counter[tuple[str, str]] = Counter()
    sizes: Counter[tuple[str, str]] = Counter()
    for names in batches(store.client().scan_iter(count=1000), 1000):
        chosen = []
        for name in names:
            known = identify(name)
            kind = (known[0].owner, known[0].key.pattern) if known else UNKNOWN
            counts[kind] += 1
            if counts[kind] <= MEASURED_IN_FULL or not counts[kind] % SAMPLE_EVERY:
                chosen.append((name, kind, 1 if counts[kind] <= MEASURED_IN_FULL else SAMPLE_EVERY))
        measured = store.pipelined(*(("MEMORY", "USAGE", name) for name, *_rest in chosen))
        for (_name, kind, stands_for), size in zip(chosen, measured, strict=True):
            sizes[kind] += (size or 0) * stands_for
    return [Use(*kind, counts[kind], size) for kind, size in sizes.most_common()]
