"""Caching in a process's own memory.

A cached value is stored with the version of what it depends on, and is used only while that
version is current. For one post or thread, the version is a field of its record. For what is made
of many records, such as a page, it is `Versions.of` some topics. Each script declares which
topics it changes.
"""

from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from typing import Generic, Self, TypeVar

from django.conf import settings

from .. import clock, keys, store

T = TypeVar("T")

ENTRY_OVERHEAD = 300
MEGABYTE = 1024 * 1024


class Topic(StrEnum):
    """Each value is the key that holds the topic's version."""

    SITE = keys.site_version()
    POSTS = keys.posts_version()
    SCORES = keys.top_version()
    PEOPLE = keys.users_version()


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


class Cache(Generic[T]):
    """Bounded in size. Two generations approximate "least recently used" without a lock.

    Text that is translated has the language in its key.
    """

    def __init__(self, megabytes: int) -> None:
        self._generation_size = megabytes * MEGABYTE // 2
        self.clear()
        _caches.append(self.clear)

    def clear(self) -> None:
        self._young: dict[Hashable, tuple[T, int, Hashable]] = {}
        self._old: dict[Hashable, tuple[T, int, Hashable]] = {}
        self._size = 0

    def get(self, key: Hashable, version: Hashable = None) -> T | None:
        if entry := self._young.get(key):
            return entry[0] if entry[2] == version else None
        if (entry := self._old.get(key)) and entry[2] == version:
            return self.put(key, *entry)
        return None

    def put(self, key: Hashable, value: T, size: int, version: Hashable = None) -> T:
        self._size += size + ENTRY_OVERHEAD
        if self._size > self._generation_size:
            self._old, self._young, self._size = self._young, {}, size
        self._young[key] = (value, size, version)
        return value


_caches: list[Callable[[], None]] = []


def clear_all() -> None:
    for clear in _caches:
        clear()
