from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.contrib.auth.hashers import make_password

from accounts.models import Role
from yolonews.core.caching import Topic
from yolonews.core.errors import Refusal
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable

from ..models import Post
from .entries import (
    ITEM_FIELDS,
    NOBODY,
    STORY_FIELDS,
    Entry,
    entry_of,
    is_item,
    parents_first,
    username_for,
)
from .files import Row


@dataclass(frozen=True)
class Import:
    """How the import of one file went."""

    objects: ClassVar[ImportManager]

    added: Counter[str] = field(default_factory=Counter)
    already_there: list[int] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    unused_fields: set[str] = field(default_factory=set)


AUTHOR = Script("posts/importing/author")
ITEM = Script("posts/importing/item", changes=[Topic.POSTS])
BATCH_SIZE = 100

Progress = Callable[[list[Any], str], Iterable[Any]]


class ImportManager(Manager[Import]):
    def run(
        self,
        rows: Iterable[Row],
        *,
        source: str = "default",
        attach: bool = False,
        date_order: str | None = None,
        progress: Progress = lambda items, _: items,
    ) -> Import:
        """`attach` gives an author's items to the member of the same name, if there is one."""
        outcome, entries = Import(), []
        for row in progress(list(rows), "Reading"):
            outcome.unused_fields.update(
                row.fields.keys() - (ITEM_FIELDS if is_item(row) else STORY_FIELDS) - {""}
            )
            try:
                entries.append(entry_of(row, date_order))
            except Unacceptable as problem:
                outcome.problems.append((row.line, str(problem)))
        authors = self._authors(entries, source, attach)
        for batch in batches(progress(parents_first(entries), "Importing"), BATCH_SIZE):
            self._store(batch, source, authors, outcome)
        Post.objects.rerank()
        outcome.problems.sort()
        return outcome

    def _authors(self, entries: list[Entry], source: str, attach: bool) -> dict[str, str]:
        """By name in lower case, user ids. Each account dates from its first item."""
        first: dict[str, Entry] = {}
        for entry in sorted(entries, key=lambda entry: entry.time or float("inf")):
            first.setdefault(entry.author.lower(), entry)
        locked = {
            "password": make_password(None),
            "email": "",
            "role": Role.MEMBER,
            "status": "imported",
        }
        ids = AUTHOR.many(
            {
                **locked,
                "source": source,
                "name": name,
                "username": username_for(entry.author),
                "now": entry.time,
                # A name that had to be changed, or made up, is not that member's.
                "attach": attach and name != NOBODY and name == username_for(name),
            }
            for name, entry in first.items()
        )
        return dict(zip(first, ids, strict=True))

    def _store(
        self, entries: list[Entry], source: str, authors: dict[str, str], outcome: Import
    ) -> None:
        results = ITEM.many(
            {
                **entry.arguments,
                "source": source,
                "type": entry.type,
                "key": entry.key,
                "parent": entry.parent or None,
                "author": authors[entry.author.lower()],
                "now": entry.time,
                "has_time": entry.time is not None,
            }
            for entry in entries
        )
        for entry, result in zip(entries, results, strict=True):
            if isinstance(result, Refusal):
                outcome.problems.append((entry.line, result.detail))
            elif result:
                outcome.added[entry.type] += 1
            else:
                outcome.already_there.append(entry.line)


Import.objects = ImportManager()
