"""A file of rows, each of which may be from any of the sources that have no format of their own."""

import pickle
from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Any

from yolonews.core.text.validation import Unacceptable

from .. import records
from . import algolia, hacker_news, lobsters_json, story_list
from .entries import Entry
from .files import Row, objects_in
from .source import Found, Source

MAX_UNUSED_FIELDS = 50


def _expanded(row: Row) -> Iterator[Row]:
    fields = row.fields
    if isinstance(fields.get("hits"), list):
        for hit in objects_in(row, "hits"):
            yield from _expanded(hit)
    elif algolia.is_one(fields):
        yield from algolia.rows_of(row)
    elif "short_id" in fields and "submitter_user" in fields:
        yield from lobsters_json.rows_of(row)
    elif "short_id" in fields and "commenting_user" in fields:
        yield Row(
            row.line,
            {},
            "It is a Lobsters comment without its story. Import the story's own .json.",
        )
    else:
        yield row


def entry_of(row: Row, date_order: str | None) -> Entry:
    if row.problem:
        raise Unacceptable(row.problem)
    read = hacker_news.entry_of if hacker_news.is_item(row) else story_list.entry_of
    return read(row, date_order)


def _record(entry: Entry, place: int) -> records.Record:
    arguments = entry.arguments
    if entry.type == "answer":
        return records.Answer(entry.key, entry.parent, arguments["text"], place, arguments["score"])
    common: dict[str, Any] = {
        "id": entry.key,
        "author": entry.author.lower(),
        "time": entry.time,
        "text": arguments["writing"]["text"],
        **{n: arguments[n] for n in ("score", "deleted", "removed", "short_id") if n in arguments},
    }
    if entry.type == "comment":
        # Hacker News tells no comment's score, so its order is all that there is to go by.
        extra = {"headStart": str(place)} if place and not common["score"] else {}
        return records.Comment(**common, parent=entry.parent, extra=extra)
    fields = arguments["fields"]
    return records.Post(
        **common,
        title=fields["title"],
        url=fields["url"],
        tags=fields["tags"].split(),
        kind="poll" if arguments.get("is_poll") else None,
    )


def _read_back(file: IO[bytes]) -> Iterator[Entry]:
    end = file.tell()
    file.seek(0)
    while file.tell() < end:
        yield pickle.load(file)


def source_of_rows(
    name: str, rows: Iterable[Row], date_order: str | None, unused: set[str]
) -> Source:
    """The names of fields that mean nothing here are added to `unused`."""

    def found(comments: IO[bytes]) -> Iterator[Found]:
        # A poll's `parts` and a parent's `kids` give an order, and may come after what they name.
        answers: list[Entry] = []
        places: dict[str, int] = {}
        for row in chain.from_iterable(map(_expanded, rows)):
            if len(unused) < MAX_UNUSED_FIELDS:
                unused.update(
                    row.fields.keys()
                    - (hacker_news.FIELDS if hacker_news.is_item(row) else story_list.FIELDS)
                    - {""}
                )
            try:
                entry = entry_of(row, date_order)
            except Unacceptable as problem:
                yield Found(row.line, None, str(problem))
                continue
            yield Found(
                row.line,
                records.Member(entry.author.lower(), entry.author, entry.time, locked=True),
            )
            places |= {part: place for place, part in enumerate(entry.parts)}
            places |= {key: place for place, key in enumerate(reversed(entry.replies)) if place}
            if entry.type == "answer":
                answers.append(entry)
            elif entry.type == "comment":
                pickle.dump(entry, comments)
            else:
                yield Found(row.line, _record(entry, 0))
        for each in chain(answers, _read_back(comments)):
            yield Found(each.line, _record(each, places.get(each.key, 0)))

    def with_room_on_disk() -> Iterator[Found]:
        with TemporaryFile() as comments:
            yield from found(comments)

    return Source(name, with_room_on_disk(), is_loose=True)
