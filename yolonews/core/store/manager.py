"""The base of every manager."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import Any, Generic, TypeVar

from django.conf import settings

from .. import store
from ..wording import refusal
from .keyspace import PLACEHOLDER, Key
from .paging import Page, Window
from .scripts import Script

PAGE = Script("core/page")
REPLACE_ENTRY = Script("core/replace_entry")

T = TypeVar("T")
Record = dict[str, Any]


class Manager(Generic[T]):
    noun = "item"

    @property
    def redis(self) -> store.Client:
        return store.client()

    def pipeline(self) -> store.Client:
        """For reads. Not a MULTI, which a Redis at its memory limit would refuse."""
        return self.redis.pipeline(transaction=False)

    def page_of_ids(self, sorted_set: str, window: Window) -> Page[int]:
        entries = list(PAGE(key=sorted_set, cursor=window.cursor, count=window.limit + 1))
        shown = entries[: window.limit]
        return Page(
            [int(e["id"]) for e in shown], shown[-1]["cursor"] if entries != shown else None
        )

    def read_hashes(self, keys: Iterable[str]) -> list[Record]:
        replies = store.pipelined(*(("HGETALL", key) for key in keys))
        return [as_record(fields) for fields in replies if fields]

    def how_many_texts_fit(self, keys: Iterable[str]) -> int:
        """How many of these hashes one page has room to read, by their `text`: at least one."""
        sizes = accumulate(store.pipelined(*(("HSTRLEN", key, "text") for key in keys)))
        return sum(not count or size <= settings.MAX_PAGE_SIZE for count, size in enumerate(sizes))

    def scan(self, key: Key) -> Iterator[str]:
        """Every stored key of a declaration. It walks all of Redis, so it is not for a request."""
        placeholders = ["*"] * len(PLACEHOLDER.findall(key.pattern))
        names: Iterator[str] = self.redis.scan_iter(key(*placeholders), count=2000)
        return filter(key.regex.fullmatch, names)

    def found(self, item: T | None) -> T:
        if item is None:
            raise refusal(f"no_such_{self.noun}")
        return item


def as_record(flat: list[str]) -> Record:
    """From the reply to `HGETALL`."""
    return dict(zip(flat[::2], flat[1::2], strict=True))


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def once(idempotency_key: str, *scope: object) -> str | None:
    """The `once` argument of a creating script: the client's key, private to one user and action."""
    return digest(repr((idempotency_key, *scope)))[:32] if idempotency_key else None
