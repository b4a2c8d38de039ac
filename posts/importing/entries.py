"""Turns a row into the arguments of the script that stores it, under the site's usual rules."""

import re
from dataclasses import dataclass
from typing import Any

import nh3
from django.conf import settings
from markdownify import markdownify
from slugify import slugify

from yolonews.core import clock
from yolonews.core.store.manager import digest
from yolonews.core.text import links, markup
from yolonews.core.text.validation import Unacceptable, clean_line, clean_text
from yolonews.core.text.writing import Writing

from ..validation import clean_title, title_fields, url_fields
from .files import Row
from .values import as_line, as_number, as_score, as_tags, as_text, as_time

NOBODY = "imported"
POST_TYPES = ("story", "job", "poll")
STORY_FIELDS = {"title", "url", "text", "tags", "author", "score", "created_at"}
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
}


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
    return (name or NOBODY)[: settings.MAX_USERNAME_LENGTH].ljust(settings.MIN_USERNAME_LENGTH, "_")


def _writing(text: str, limit: int) -> dict[str, Any]:
    # The names in it are those of another site, so none becomes a mention.
    text = clean_text(text, "text", limit, required=False)
    return Writing(text, images=tuple(markup.inspect(text).images) if text else ()).as_argument()


def _post(title: str, url: Any, tags: list[str], text: str, score: Any) -> dict[str, Any]:
    fields = title_fields(clean_title(title)) | url_fields(links.clean_url(as_text(url, "url")))
    return {
        "fields": fields | {"tags": " ".join(tags)},
        "writing": _writing(text, settings.MAX_TEXT_LENGTH),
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
    return Entry(row.line, "post", f"story {digest(repr(identity))[:20]}", author, time, post)


def _id_in(row: Row, name: str) -> str:
    if (number := as_number(row.fields.get(name), name)) is None:
        raise Unacceptable(f"It has no `{name}`.")
    return str(number)


def _markdown(html: str) -> str:
    try:
        # Cleaning closes the paragraphs that Hacker News leaves open, which would else nest.
        return markdownify(nh3.clean(html), escape_misc=True, heading_style="ATX").strip()
    except RecursionError:
        raise Unacceptable("The HTML of its text is nested too deeply.") from None


def _item(row: Row, date_order: str | None) -> Entry:
    field = row.fields.get
    kind = as_line(field("type"), "type").lower() or ("comment" if field("parent") else "story")
    deleted = any(str(field(flag)).lower() in ("true", "1") for flag in ("deleted", "dead"))
    html = "" if deleted else as_text(field("text"), "text")
    html = clean_text(html, "text", len(html), required=False)
    text = _markdown(html)
    known = (
        _id_in(row, "id"),
        as_line(field("by"), "author") or NOBODY,
        as_time(field("time"), date_order),
    )
    if kind == "comment":
        writing = _writing(text, settings.MAX_COMMENT_LENGTH)
        arguments = {
            "writing": writing,
            "score": as_score(field("score")),
            "deleted": deleted or not writing["text"],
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
    if kind not in POST_TYPES:
        raise Unacceptable("Its `type` must be story, job, poll, pollopt or comment.")
    title, url = ("[deleted]", "") if deleted else (as_line(field("title"), "title"), field("url"))
    post = _post(title, url, ["job"] if kind == "job" else [], text, field("score"))
    parts = tuple(map(str, parts)) if isinstance(parts := field("parts"), list) else ()
    return Entry(
        row.line,
        "post",
        *known,
        post | {"is_poll": kind == "poll", "deleted": deleted},
        parts=parts,
    )


def entry_of(row: Row, date_order: str | None) -> Entry:
    if row.problem:
        raise Unacceptable(row.problem)
    return (_item if is_item(row) else _story)(row, date_order)


def parents_first(entries: list[Entry]) -> list[Entry]:
    """Posts, then each level of replies, by time. A poll's answers keep the order of its `parts`."""
    parent_of = {entry.key: entry.parent for entry in entries}
    place = {part: n for entry in entries for n, part in enumerate(entry.parts)}

    def depth(key: str) -> int:
        levels = 0
        # The limit also ends a loop of items that answer each other.
        while (key := parent_of.get(key, "")) and levels <= settings.MAX_REPLY_DEPTH + 1:
            levels += 1
        return levels

    return sorted(
        entries, key=lambda e: (depth(e.key), place.get(e.key, 0), e.time or clock.now(), e.line)
    )
