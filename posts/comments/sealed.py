"""Reads comments as they are stored. `archive.py` says what a sealed one is. Scripts have `posts/lua/includes/items.lua`."""

from collections.abc import Iterable, Mapping
from typing import Any

import orjson
import zstandard

from yolonews.core import store
from yolonews.core.store.manager import Record
from yolonews.core.store.scripts import Script

from . import keys

READ = Script("posts/comments/read")
BUCKET_SIZE = 128
# A line has these, then its part's number, and then any other fields as JSON.
IN_LINE = ("postId", "parentId", "depth", "userId", "author", "score", "createdTime")
POINTER = "\x00"  # no typed text starts with it
LEVEL = 12


def packed(texts: Mapping[str, str]) -> bytes:
    return zstandard.ZstdCompressor(LEVEL, write_checksum=True).compress(orjson.dumps(texts))


def unpacked(part: bytes | None) -> dict[str, str]:
    """The texts, by id."""
    return orjson.loads(zstandard.decompress(part)) if part else {}


def with_texts(records: list[Record]) -> list[Record]:
    """Puts the texts in place of the pointers, in one trip."""
    sealed: list[tuple[Any, ...]] = [
        (record, *record["text"][1:].split())
        for record in records
        if record.get("text", "")[:1] == POINTER
    ]
    if sealed:
        parts = dict.fromkeys(
            keys.sealed_texts(post_id, part) for _record, post_id, part, _id in sealed
        )
        by_key = dict(zip(parts, map(unpacked, store.execute("MGET", *parts)), strict=True))
        for record, post_id, part, comment_id in sealed:
            record["text"] = by_key[keys.sealed_texts(post_id, part)].get(comment_id, "")
    return records


def text_of(stored: str) -> str:
    return str(with_texts([{"text": stored}])[0]["text"]) if stored[:1] == POINTER else stored


def from_line(comment_id: int | str, line: str) -> Record:
    *values, rest = line.split(" ", len(IN_LINE))
    part, _space, others = rest.partition(" ")
    record = dict(
        zip(IN_LINE, values, strict=True),
        id=str(comment_id),
        text=f"{POINTER}{values[0]} {part} {comment_id}",
    )
    if record["parentId"] == "0":
        del record["parentId"]
    return record | orjson.loads(others) if others else record


def stored(comment_ids: Iterable[int | str]) -> list[Record]:
    """Those that exist, in order, with their pointers."""
    ids = list(comment_ids)
    return decoded(ids, READ(ids=ids)) if ids else []


def decoded(comment_ids: list[int | str], found: Iterable[Record | str | bool]) -> list[Record]:
    return [
        from_line(comment_id, each) if isinstance(each, str) else each
        for comment_id, each in zip(comment_ids, found, strict=True)
        if isinstance(each, str | dict)
    ]


def records(comment_ids: Iterable[int | str]) -> list[Record]:
    return with_texts(stored(comment_ids))
