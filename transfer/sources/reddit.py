"""Turns a subreddit's submissions and comments, as Pushshift and Arctic Shift give them, into records."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from slugify import slugify

from yolonews.core.errors import Refusal
from yolonews.core.text.validation import Unacceptable

from .. import records
from ..scratch import scratch_database
from .entries import is_set
from .files import Row, objects_in, read_rows
from .source import Found, Source, Table
from .values import as_line, as_number, as_text, as_time

ESCAPED = re.compile(r"&(amp|lt|gt);")
SPOILER = re.compile(r"`[^`]*`|^(?: {4}|\t).*|>!(.{1,5000}?)!<", re.MULTILINE)
BY_ITS_AUTHOR = ("deleted", "author")
SAME_AS = {
    "/r/*/comments/*": "/r/-/$2",
    "/r/*/comments/*/*": "/r/-/$2",
    "/r/*/comments/*/*/*": "/r/-/-/$4",
    "/user/*": "/u/$1",
}
PRIVATE = "private"


def _rows(path: Path, encoding: str) -> Iterator[Row]:
    """The sites' own interfaces give a page of them as `data`."""
    for row in read_rows(path, encoding):
        yield from objects_in(row, "data") if isinstance(row.fields.get("data"), list) else [row]


def _is_one(row: Row) -> bool:
    return "created_utc" in row.fields or "link_id" in row.fields or "selftext" in row.fields


def is_reddits(path: Path, encoding: str) -> bool:
    return any(map(_is_one, islice(_rows(path, encoding), 30)))


def _words(value: Any) -> str:
    return ESCAPED.sub(lambda found: unescape(found[0]), as_text(value, "text"))


def _state(row: Row, *texts: str) -> dict[str, bool]:
    """A dump may have the words of what went later, and say so only beside them."""
    later = row.fields.get("_meta")
    later = later if isinstance(later, dict) else {}
    how = row.fields.get("removed_by_category") or (
        not later.get("was_initially_deleted") and later.get("removal_type")
    )
    stubs = {text.strip().lower() for text in texts}
    if later.get("was_initially_deleted") and not (
        later.get("was_deleted_later") or stubs & {"[removed]", "[deleted]"}
    ):
        return {
            "deleted": False,
            "removed": False,
        }  # it was approved, and only its text was read again
    deleted = how in BY_ITS_AUTHOR or (
        not how
        and (
            "[deleted]" in stubs
            or "[deleted by user]" in stubs
            or bool(later.get("was_deleted_later"))
        )
    )
    is_hidden = as_text(row.fields.get("is_robot_indexable"), "flag").lower() == "false"
    is_marked = any(stub == "[removed]" or stub.startswith("[ removed by reddit") for stub in stubs)
    return {
        "deleted": deleted,
        "removed": not deleted
        and bool(
            how
            or is_marked
            or is_hidden
            or row.fields.get("banned_by")
            or row.fields.get("removed") is True
        ),
    }


def _record(row: Row) -> records.Post | records.Comment:
    def field(name: str) -> str:
        return as_text(row.fields.get(name), name).strip()

    if row.problem or not _is_one(row):
        raise Unacceptable(row.problem or "It is neither a submission nor a comment of Reddit's.")
    if not ((id_ := field("id").lower()) and (time := as_time(field("created_utc"), None))):
        raise Unacceptable("It lacks `id` or `created_utc`.")
    text, title = _words(row.fields.get("body", row.fields.get("selftext"))), _words(field("title"))
    state = _state(row, text, title)
    text = SPOILER.sub(
        lambda found: f"\n\n::: spoiler\n{found[1]}\n:::\n\n" if found[1] else found[0], text
    )
    common: dict[str, Any] = {
        "id": id_,
        "author": None if field("author") in ("", "[deleted]") else field("author").lower(),
        "time": time,
        "edited": float(edited)
        if re.fullmatch(r"\d{9,10}(\.\d+)?", edited := field("edited"))
        else None,
        "text": "" if state["deleted"] or text == "[removed]" else text,
        "score": as_number(row.fields.get("score"), "score"),
        "extra": {"mentions": ""},  # an @ meant nothing there
        **state,
    }
    if "link_id" in row.fields:
        parent = field("parent_id").lower()
        parent_id = parent.removeprefix("t1_") if parent.startswith("t1_") else None
        return records.Comment(
            post=field("link_id").lower().removeprefix("t3_"),
            parent=parent_id,
            addresses=[f"/r/-/-/{id_}"],
            **common,
        )
    url = (
        ""
        if is_set(row, "is_self") or f"/comments/{id_}/" in field("url")
        else _words(field("url"))
    )
    return records.Post(
        title=title,
        url=f"https://www.reddit.com{url}" if url.startswith("/") else url,
        tags=[
            tag
            for tag in (
                slugify(_words(field("link_flair_text")), max_length=24, allow_unicode=True),
                "nsfw" * is_set(row, "over_18"),
            )
            if tag
        ],
        locked=is_set(row, "locked"),
        section=None
        if field("subreddit_type") in ("", "public", "restricted", "archived", "user")
        and not is_set(row, "quarantine")
        else PRIVATE,
        addresses=[f"/r/-/{id_}"],
        **common,
    )


class Subreddit:
    def __init__(self, files: list[Path], encoding: str) -> None:
        self.files, self.encoding, self.name = files, encoding, ""
        self.audiences: Counter[tuple[str, str]] = Counter()
        self.tables: list[Table] = []
        self.database = scratch_database()
        self.database.executescript("""
            CREATE TABLE items (is_comment, id, is_gone, fetched, line, record, PRIMARY KEY (is_comment, id));
            CREATE TABLE authors (id PRIMARY KEY, name, time);
            CREATE TABLE audiences (post PRIMARY KEY, audience);
        """)

    def _keep(self, row: Row) -> None:
        """Of an item that is there twice, the copy that is gone counts, and else the later one."""
        record, name = _record(row), as_line(row.fields.get("subreddit"), "subreddit")
        if name and self.name and name.lower() != self.name.lower():
            raise Refusal(
                f"This holds both r/{self.name} and r/{name}. Import one subreddit at a time."
            )
        self.name = self.name or name
        fetched = (
            as_number(row.fields.get("retrieved_on") or row.fields.get("retrieved_utc"), "time")
            or 0
        )
        self.database.execute(
            """INSERT INTO items VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET (is_gone, fetched, record) = (excluded.is_gone, excluded.fetched, excluded.record)
            WHERE (excluded.is_gone, excluded.fetched) >= (is_gone, fetched)""",
            (
                isinstance(record, records.Comment),
                record.id,
                record.deleted or record.removed,
                fetched,
                row.line,
                msgspec.json.encode(record),
            ),
        )
        if record.author:
            query = "INSERT INTO authors VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET time = min(time, excluded.time)"
            self.database.execute(
                query, (record.author, str(row.fields["author"]).strip(), record.time)
            )

    def _items(self) -> Iterator[Found]:
        counts: Counter[str] = Counter()
        for is_gone, line, stored in self.database.execute(
            "SELECT is_gone, line, record FROM items ORDER BY is_comment, rowid"
        ):
            record = msgspec.json.decode(stored, type=records.Post | records.Comment)
            if isinstance(record, records.Post):
                audience, table = "private" if record.section else "public", "submissions"
                record.comments_hidden = record.removed
                self.database.execute(
                    "INSERT INTO audiences VALUES (?, ?)",
                    (record.id, "private" if record.removed else audience),
                )
            else:
                found = self.database.execute(
                    "SELECT audience FROM audiences WHERE post = ?", [record.post]
                ).fetchone()
                audience, table = found[0] if found else "public", "comments"
            self.audiences[f"{records.type_of(record)}s", "private" if is_gone else audience] += 1
            counts[table] += 1
            if getattr(record, "section", None) and not counts["sections"]:
                counts["sections"] = 1
                yield Found(0, records.Section(PRIVATE, self.name or "reddit"))
            yield Found(line, record, table=table)
        self.tables += (Table(name, counts[name], name) for name in ("submissions", "comments"))

    def found(self) -> Iterator[Found]:
        for path in self.files:
            for row in _rows(path, self.encoding):
                try:
                    self._keep(row)
                except Unacceptable as problem:
                    yield Found(
                        row.line, None, str(problem), path.name if len(self.files) > 1 else ""
                    )
        for id_, name, time in self.database.execute("SELECT * FROM authors"):
            yield Found(0, records.Member(id_, name, time, locked=True, addresses=[f"/u/{name}"]))
        yield from self._items()
        yield from (
            Found(0, records.Redirect(path, same_as=other)) for path, other in SAME_AS.items()
        )
        yield Found(0, records.Redirect("/r/*", "/"))


def source_of(path: Path, name: str, encoding: str) -> Source:
    files = [path]
    if path.is_dir():
        files = sorted(
            each for each in path.rglob("*") if each.is_file() and not each.name.startswith(".")
        )
        for each in files:
            try:
                is_known = is_reddits(each, encoding)
            except Refusal as refusal:
                raise Refusal(
                    f"{each}: {refusal.detail} A folder may hold only Reddit's files."
                ) from None
            if not is_known:
                raise Refusal(
                    f"{each} has neither submissions nor comments. A folder may hold only Reddit's files."
                )
        if not files:
            raise Refusal(f"{path} is empty.")
    subreddit = Subreddit(files, encoding)
    return Source(
        name or "reddit",
        subreddit.found(),
        tables=subreddit.tables,
        has_gaps=True,
        stays_gone=True,
        audiences=subreddit.audiences,
    )
