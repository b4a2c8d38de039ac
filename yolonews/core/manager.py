"""The base of every manager, and how a model finds its own."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from typing import Any, Generic, TypeVar

from . import store
from .errors import NotFound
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

    def found(self, item: T | None) -> T:
        if item is None:
            raise NotFound(f"There is no such {self.noun}.")
        return item


class _Objects:
    def __get__(self, instance: object, model: type) -> object:
        if not hasattr(sys.modules[model.__module__], model.__name__):
            return self  # `@dataclass` is looking, before the model exists
        package = model.__module__.rpartition(".")[0]
        manager = getattr(import_module(f"{package}.manager"), f"{model.__name__}Manager")()
        setattr(model, "objects", manager)  # noqa: B010
        return manager


def own_manager() -> Any:
    """`<Model>Manager` from the `manager` module beside the model, imported on first use."""
    return _Objects()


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
