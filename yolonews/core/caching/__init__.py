"""Caching in a process's own memory.

A cached value is stored with the version of what it depends on, and is used only while that
version is current. For one post or thread, the version is a field of its record. For what is made
of many records, such as a page, it is `Versions.of` some topics. Each script declares which
topics it changes.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum
from typing import Generic, Self, TypeVar

from django.conf import settings

from .. import clock, keys, store

T = TypeVar("T")

ENTRY_OVERHEAD = 300
NEW_SHARE = 0.3
MEGABYTE = 1024 * 1024


class Topic(StrEnum):
    """Each value is the key that holds the topic's version."""

    SITE = keys.site_version()
    POSTS = keys.posts_version()
    SCORES = keys.top_version()
    PEOPLE = keys.users_version()
    SECTIONS = keys.sections_version()


TOPICS = tuple(Topic)
VERSION_KEYS = tuple(topic.value for topic in Topic)


class Versions:
    """Every topic's version. Read them before the data, so that a write in between outdates it."""

    def __init__(self, stored: Iterable[str | None]) -> None:
        self._by_topic = dict(zip(TOPICS, stored, strict=True))
        lifetime = settings.PAGE_CACHE_LIFETIME
        # Entries also expire, so that "5 minutes ago" and scores are refreshed.
        self._period = clock.now() // lifetime if lifetime else object()

    @classmethod
    def read(cls) -> Self:
        return cls(*store.pipelined(("MGET", *VERSION_KEYS)))

    def of(self, *topics: Topic) -> Hashable:
        return (self._period, *map(self._by_topic.get, topics))

    def lasting(self, topic: Topic) -> str | None:
        """For what doesn't grow old by itself."""
        return self._by_topic[topic]


Entries = dict[Hashable, tuple[T, int, Hashable]]


class Generations(Generic[T]):
    """Two of them approximate "least recently used" without a lock."""

    def __init__(self, size: float) -> None:
        self.young: Entries[T] = {}
        self.old: Entries[T] = {}
        self._limit, self._size = size / 2, 0

    def put(self, key: Hashable, entry: tuple[T, int, Hashable]) -> None:
        self._size += entry[1] + ENTRY_OVERHEAD
        if self._size > self._limit:
            self.old, self.young, self._size = self.young, {}, entry[1]
        self.young[key] = entry

    def take(self, key: Hashable) -> tuple[T, int, Hashable] | None:
        return self.young.pop(key, None) or self.old.pop(key, None)


class Cache(Generic[T]):
    """Bounded in size. What is asked for only once, as by a crawler, can't push out what is asked for again.

    Text that is translated has the language in its key.
    """

    def __init__(self, megabytes: int) -> None:
        self._size = megabytes * MEGABYTE
        self.clear()
        _caches.append(self.clear)

    def clear(self) -> None:
        self._new: Generations[T] = Generations(self._size * NEW_SHARE)
        self._proven: Generations[T] = Generations(self._size * (1 - NEW_SHARE))

    def get(self, key: Hashable, version: Hashable = None) -> T | None:
        if not (entry := self._proven.young.get(key)):
            if not (entry := self._proven.old.pop(key, None) or self._new.take(key)):
                return None
            self._proven.put(key, entry)
        return entry[0] if entry[2] == version else None

    def get_many(self, keys: Sequence[Hashable], versions: Iterable[Hashable]) -> list[T | None]:
        """Spares a call for each that is in regular use."""
        entries = map(self._proven.young.get, keys)
        return [
            entry[0] if entry and entry[2] == version else self.get(key, version)
            for key, entry, version in zip(keys, entries, versions, strict=False)
        ]

    def put(self, key: Hashable, value: T, size: int, version: Hashable = None) -> T:
        is_proven = key in self._proven.young or key in self._proven.old
        (self._proven if is_proven else self._new).put(key, (value, size, version))
        return value


_caches: list[Callable[[], None]] = []


def clear_all() -> None:
    for clear in _caches:
        clear()
