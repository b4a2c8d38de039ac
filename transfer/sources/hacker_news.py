"""Hacker News's items."""

import re
from html import unescape
from typing import Any

import nh3
from django.conf import settings
from markdownify import markdownify

from yolonews.core.text import markup
from yolonews.core.text.validation import Unacceptable, clean_line, clean_text

from .entries import GONE, NOBODY, Entry, is_set, post_of, writing_of
from .files import Row
from .values import as_line, as_number, as_score, as_tags, as_text, as_time

POST_TYPES = ("story", "job", "poll")
FIELDS = {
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
    # From `lobsters_json.py`.
    "short_id",
    "markdown",
    "removed",
}
ENTITY = re.compile(r"&(#\d+|#x[0-9a-f]+|\w+);", re.IGNORECASE)
CODE_LANGUAGE = re.compile(r"lang(?:uage)?-([\w+#.-]+)")
HTML_ATTRIBUTES = {**nh3.ALLOWED_ATTRIBUTES, "code": {"class"}, "pre": {"class"}}


def is_item(row: Row) -> bool:
    """Whether it has Hacker News's shape, and not a story list's."""
    return (
        "id" in row.fields
        and "created_at" not in row.fields
        and bool({"type", "deleted"} & row.fields.keys())
    )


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


def entry_of(row: Row, date_order: str | None) -> Entry:
    field = row.fields.get
    kind = as_line(field("type"), "type").lower() or ("comment" if field("parent") else "story")
    deleted, removed = is_set(row, *GONE), is_set(row, "removed")
    marks = {"removed": removed, "short_id": as_line(field("short_id"), "short_id")}
    html = "" if deleted or removed else as_text(field("text"), "text")
    html = clean_text(html, "text", len(html), required=False)
    text = _markdown(html) or ("" if deleted or removed else as_text(field("markdown"), "text"))
    known = (
        _id_in(row, "id"),
        as_line(field("by"), "author") or NOBODY,
        as_time(field("time"), date_order),
    )
    replies = tuple(map(str, kids)) if isinstance(kids := field("kids"), list) else ()
    if kind == "comment":
        writing = writing_of(text)
        arguments = {
            "writing": writing,
            "score": as_score(field("score")),
            "deleted": deleted or not (writing["text"] or removed),
            **marks,
        }
        return Entry(row.line, "comment", *known, arguments, _id_in(row, "parent"), replies=replies)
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
    post = post_of(title, url, tags, text, field("score"))
    parts = tuple(map(str, parts)) if isinstance(parts := field("parts"), list) else ()
    return Entry(
        row.line,
        "post",
        *known,
        post | marks | {"is_poll": kind == "poll", "deleted": deleted},
        parts=parts,
        replies=replies,
    )
