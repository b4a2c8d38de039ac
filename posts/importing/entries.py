"""Turns Hacker News's items, and rows of a list of stories, into the community format's records."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from itertools import chain
from typing import Any

import nh3
from django.conf import settings
from markdownify import markdownify
from slugify import slugify

from yolonews.core.store.manager import digest
from yolonews.core.text import links, markup
from yolonews.core.text.validation import Unacceptable, clean_line, clean_text
from yolonews.core.text.writing import Writing

from ..validation import clean_title, title_fields, url_fields
from . import records, shapes
from .files import Row
from .source import Found, Source
from .values import as_line, as_number, as_score, as_tags, as_text, as_time

NOBODY = "imported"
MAX_UNUSED_FIELDS = 50
POST_TYPES = ("story", "job", "poll")
GONE = ("deleted", "is_deleted", "dead")
STORY_FIELDS = {"title", "url", "text", "tags", "author", "score", "created_at", *GONE}
ITEM_FIELDS = {
    "id",
    "type",
    "by",
    "time",
    "title",
    "url",
    "text",
    "score",
    "kids",
    "parent",
    "descendants",
    "parts",
    "poll",
    "deleted",
    "dead",
    "tags",
    # From `shapes.py`.
    "short_id",
    "markdown",
    "removed",
}
ENTITY = re.compile(r"&(#\d+|#x[0-9a-f]+|\w+);", re.IGNORECASE)
CODE_LANGUAGE = re.compile(r"lang(?:uage)?-([\w+#.-]+)")
HTML_ATTRIBUTES = {**nh3.ALLOWED_ATTRIBUTES, "code": {"class"}, "pre": {"class"}}
YES, NO = (
    ("true", "1", "1.0", "yes", "y", "t", "x"),
    ("", "none", "null", "false", "0", "0.0", "no", "n", "f"),
)


@dataclass(frozen=True)
class Entry:
    line: int
    type: str  # post, comment or answer
    key: str  # what it is known by in its source
    author: str
    time: float | None
    arguments: dict[str, Any]
    parent: str = ""
    parts: tuple[str, ...] = ()


def is_item(row: Row) -> bool:
    """Whether it has Hacker News's shape, and not a story list's."""
    return (
        "id" in row.fields
        and "created_at" not in row.fields
        and bool({"type", "deleted"} & row.fields.keys())
    )


def username_for(author: str) -> str:
    name = (
        author
        if re.fullmatch(r"[\w-]+", author, re.ASCII)
        else slugify(author[:200], lowercase=False)
    )
    return (name or NOBODY)[: settings.MAX_USERNAME_LENGTH]


def _writing(text: str) -> dict[str, Any]:
    return Writing(clean_text(text, "text", len(text), required=False)).as_argument()


def _is_set(row: Row, *names: str) -> bool:
    values = {name: as_text(row.fields.get(name), name).strip().lower() for name in names}
    for name, value in values.items():
        if value not in YES + NO:
            raise Unacceptable(f"`{name}` must be true or false, not {value[:40]!r}.")
    return any(value in YES for value in values.values())


def _post(title: str, url: Any, tags: list[str], text: str, score: Any) -> dict[str, Any]:
    fields = title_fields(clean_title(title)) | url_fields(links.clean_url(as_text(url, "url")))
    return {
        "fields": fields | {"tags": " ".join(tags)},
        "writing": _writing(text),
        "score": as_score(score),
    }


def _story(row: Row, date_order: str | None) -> Entry:
    field = row.fields.get
    author, time = (
        as_line(field("author"), "author") or NOBODY,
        as_time(field("created_at"), date_order),
    )
    text = as_text(field("text"), "text")
    post = _post(
        as_line(field("title"), "title"), field("url"), as_tags(field("tags")), text, field("score")
    )
    # By the minute, since a spreadsheet may drop the seconds.
    identity = (
        post["fields"]["title"],
        post["fields"]["canonical"],
        as_line(text, "text").split(),
        author.lower(),
        time and time // 60,
    )
    post["deleted"] = _is_set(row, *GONE)
    return Entry(row.line, "post", f"story {digest(repr(identity))[:20]}", author, time, post)


def _id_in(row: Row, name: str) -> str:
    if row.fields.get("short_id"):
        return as_line(row.fields[name], name)
    if (number := as_number(row.fields.get(name), name)) is None:
        raise Unacceptable(f"It has no `{name}`.")
    return str(number)


def _code_language(pre: Any) -> str:
    classes = [*pre.get("class", ()), *(pre.code.get("class", ()) if pre.code else ())]
    return next((match[1] for match in map(CODE_LANGUAGE.fullmatch, classes) if match), "")


def _markdown(html: str) -> str:
    try:
        # Cleaning closes the paragraphs that Hacker News leaves open, which would else nest.
        return markdownify(
            nh3.clean(html, attributes=HTML_ATTRIBUTES),
            escape_misc=True,
            heading_style="ATX",
            code_language_callback=_code_language,
        ).strip()
    except RecursionError:
        raise Unacceptable("The HTML of its text is nested too deeply.") from None


def _item(row: Row, date_order: str | None) -> Entry:
    field = row.fields.get
    kind = as_line(field("type"), "type").lower() or ("comment" if field("parent") else "story")
    deleted, removed = _is_set(row, *GONE), _is_set(row, "removed")
    marks = {"removed": removed, "short_id": as_line(field("short_id"), "short_id")}
    html = "" if deleted or removed else as_text(field("text"), "text")
    html = clean_text(html, "text", len(html), required=False)
    text = _markdown(html) or ("" if deleted or removed else as_text(field("markdown"), "text"))
    known = (
        _id_in(row, "id"),
        as_line(field("by"), "author") or NOBODY,
        as_time(field("time"), date_order),
    )
    if kind == "comment":
        writing = _writing(text)
        arguments = {
            "writing": writing,
            "score": as_score(field("score")),
            "deleted": deleted or not (writing["text"] or removed),
            **marks,
        }
        return Entry(row.line, "comment", *known, arguments, _id_in(row, "parent"))
    if kind == "pollopt":
        answer = clean_line(
            markup.plain_text(html) or "[deleted]", "answer", settings.MAX_TITLE_LENGTH
        )
        return Entry(
            row.line,
            "answer",
            *known,
            {"text": answer, "score": max(as_score(field("score")) or 0, 0)},
            _id_in(row, "poll"),
        )
    if kind in ("member", "post"):
        raise Unacceptable(
            "The community format has one record on each line, the first of the type `community`."
        )
    if kind not in POST_TYPES:
        raise Unacceptable("Its `type` must be story, job, poll, pollopt or comment.")
    title, url = ("[deleted]", "") if deleted else (as_line(field("title"), "title"), field("url"))
    title = (
        ENTITY.sub(lambda entity: unescape(entity[0]), title) if not marks["short_id"] else title
    )
    tags = list(dict.fromkeys(["job"] * (kind == "job") + as_tags(field("tags"))))
    post = _post(title, url, tags, text, field("score"))
    parts = tuple(map(str, parts)) if isinstance(parts := field("parts"), list) else ()
    return Entry(
        row.line,
        "post",
        *known,
        post | marks | {"is_poll": kind == "poll", "deleted": deleted},
        parts=parts,
    )


def entry_of(row: Row, date_order: str | None) -> Entry:
    if row.problem:
        raise Unacceptable(row.problem)
    return (_item if is_item(row) else _story)(row, date_order)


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
        return records.Comment(**common, parent=entry.parent)
    fields = arguments["fields"]
    return records.Post(
        **common,
        title=fields["title"],
        url=fields["url"],
        tags=fields["tags"].split(),
        kind="poll" if arguments.get("is_poll") else None,
    )


def source_of_rows(
    name: str, rows: Iterable[Row], date_order: str | None, unused: set[str]
) -> Source:
    """The names of fields that mean nothing here are added to `unused`."""

    def found() -> Iterator[Found]:
        # A poll's `parts` give its answers their order, and may come after them.
        answers: list[Entry] = []
        places: dict[str, int] = {}
        for row in chain.from_iterable(map(shapes.expanded, rows)):
            if len(unused) < MAX_UNUSED_FIELDS:
                unused.update(
                    row.fields.keys() - (ITEM_FIELDS if is_item(row) else STORY_FIELDS) - {""}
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
            if entry.type == "answer":
                answers.append(entry)
            else:
                yield Found(row.line, _record(entry, 0))
        yield from (Found(each.line, _record(each, places.get(each.key, 0))) for each in answers)

    return Source(name, found(), is_loose=True)
