from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from django.conf import settings

from . import clock, store
from .keyspace import Key
from .memo import Memo

T = TypeVar("T")
Groups = Sequence[Sequence[store.Command]]
# An estimate: a value mostly points to what other caches count.
ENTRY_SIZE = 100_000


class Kept(NamedTuple, Generic[T]):
    value: T
    stamps: list[str | None]
    loaded: float


class Stamped(Generic[T]):
    """What all readers share, kept in this process until one of the stamp keys changes."""

    def __init__(self, *stamps: Key) -> None:
        self._read_stamps = ("MGET", *(stamp() for stamp in stamps))
        self._kept: Memo[Kept[T]] = Memo(megabytes=2)

    def read(
        self, key: Hashable, load: Callable[[], T], questions: Callable[[T], Groups]
    ) -> tuple[T, list[list[Any]]]:
        """The value, and the replies to one reader's questions about it: one trip while it holds."""
        now, kept = clock.now(), self._kept.get(key)
        # The lifetime is for a change made by hand, which touches no stamp.
        if kept and 0 <= now - kept.loaded < settings.PAGE_CACHE_LIFETIME:
            [stamps], *replies = store.grouped([self._read_stamps], *questions(kept.value))
            if stamps == kept.stamps:
                return kept.value, replies
        else:
            [stamps] = store.pipelined(self._read_stamps)
        value = load()  # after the stamps, so that a write in between outdates it
        self._kept.put(key, Kept(value, stamps, now), ENTRY_SIZE)
        return value, store.grouped(*questions(value))
