"""A bounded cache inside one process, for values that their key or version fully decides."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")
ENTRY_OVERHEAD = 300
MEGABYTE = 1024 * 1024


class Memo(Generic[T]):
    """Two generations approximate "least recently used" without a lock."""

    def __init__(self, megabytes: int) -> None:
        self._generation_size = megabytes * MEGABYTE // 2
        self._young: dict[Hashable, tuple[T, int]] = {}
        self._old: dict[Hashable, tuple[T, int]] = {}
        self._size = 0

    def get(self, key: Hashable) -> T | None:
        if entry := self._young.get(key):
            return entry[0]
        if entry := self._old.get(key):
            return self.put(key, *entry)
        return None

    def put(self, key: Hashable, value: T, size: int) -> T:
        self._size += size + ENTRY_OVERHEAD
        if self._size > self._generation_size:
            self._old, self._young, self._size = self._young, {}, size
        self._young[key] = (value, size)
        return value
