import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Generic, NamedTuple, TypeVar

from django.conf import settings

from ..wording import refusal

T = TypeVar("T")

DEFAULT_LIMIT = 30
MAX_LIMIT = 100
REFILL_SIZE = 300
MAX_REFILLS = 20


class Window(NamedTuple):
    """Which page of a list is wanted."""

    cursor: str | None = None
    limit: int = DEFAULT_LIMIT
    languages: tuple[str, ...] = ()  # for a list of posts: only those in these


FIRST_PAGE = Window()


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    next: str | None = None
    is_filtered: bool = False  # the reader's own filters have taken something out

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)


class Batch(NamedTuple, Generic[T]):
    """Entries as (cursor, item); the item is None where this reader must not see it."""

    entries: Iterable[tuple[str, T | None]]
    more: bool
    is_filtered: bool = False


def fill_page(read: Callable[[str | None, int], Batch[T]], window: Window) -> Page[T]:
    """Keeps reading until the page is full, so that hidden entries don't shorten it."""
    items: list[T] = []
    cursor, is_filtered = window.cursor, False
    # One more page's worth is nearly always enough.
    for count in chain(repeat(window.limit + 1, 2), repeat(REFILL_SIZE, MAX_REFILLS - 1)):
        batch = read(cursor, count)
        is_filtered |= batch.is_filtered
        for entry_cursor, item in batch.entries:
            if item is not None:
                if len(items) == window.limit:
                    return Page(items, cursor)
                items.append(item)
            cursor = entry_cursor
        if not batch.more:
            return Page(items, None, is_filtered)
    return Page(items, cursor, is_filtered)


def what_fits(items: Iterable[T]) -> Iterator[T]:
    """The first items, as many as one page can hold: at least one. Reading an item's `size` renders it."""
    room, deadline = settings.MAX_PAGE_SIZE, time.monotonic() + settings.PAGE_RENDER_BUDGET
    for count, item in enumerate(items):
        room -= getattr(item, "size", 0)
        if count and (room < 0 or time.monotonic() > deadline):
            return
        yield item


def how_many_fit(items: Iterable[object]) -> int:
    return sum(1 for _item in what_fits(items))


def read_what_fits(read: Callable[[Window], Page[T]], window: Window) -> Page[T]:
    """A page of long texts ends early, and the next one goes on from there."""
    page = read(window)
    count = how_many_fit(page.items)
    return page if count == len(page) else read(window._replace(limit=count))


def every_item(read: Callable[[Window], Page[T]]) -> Iterator[T]:
    """Walks a whole list, for jobs; a request reads one page."""
    window = Window(limit=MAX_LIMIT)
    while True:
        page = read(window)
        yield from page
        if page.next is None:
            return
        window = window._replace(cursor=page.next)


def offset_of(cursor: str | None) -> int:
    """The position in a list whose order keeps changing, and whose cursor is therefore a number."""
    if cursor and not (cursor.isascii() and cursor.isdigit() and len(cursor) < 10):
        raise refusal("bad_cursor")
    return int(cursor or 0)


def page_of_list(items: Sequence[T], window: Window) -> Page[T]:
    start = offset_of(window.cursor)
    end = start + window.limit
    return Page(items[start:end], str(end) if end < len(items) else None)
