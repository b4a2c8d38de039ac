"""What a row of Hacker News's or of a list of stories is read into."""

import re
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from slugify import slugify

from posts.validation import clean_title, title_fields, url_fields
from yolonews.core.text import links
from yolonews.core.text.validation import Unacceptable, clean_text
from yolonews.core.text.writing import Writing

from .. import records
from .files import Row
from .values import as_score, as_text

NOBODY = records.NOBODY
GONE = ("deleted", "is_deleted", "dead")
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
    replies: tuple[str, ...] = ()  # in the order in which the source shows them


def username_for(author: str) -> str:
    name = (
        author
        if re.fullmatch(r"[\w-]+", author, re.ASCII)
        else slugify(author[:200], lowercase=False)
    )
    return (name or NOBODY)[: settings.MAX_USERNAME_LENGTH]


def writing_of(text: str) -> dict[str, Any]:
    return Writing(clean_text(text, "text", len(text), required=False)).as_argument()


def is_set(row: Row, *names: str) -> bool:
    values = {name: as_text(row.fields.get(name), name).strip().lower() for name in names}
    for name, value in values.items():
        if value not in YES + NO:
            raise Unacceptable(f"`{name}` must be true or false, not {value[:40]!r}.")
    return any(value in YES for value in values.values())


def post_of(title: str, url: Any, tags: list[str], text: str, score: Any) -> dict[str, Any]:
    fields = title_fields(clean_title(title)) | url_fields(links.clean_url(as_text(url, "url")))
    return {
        "fields": fields | {"tags": " ".join(tags)},
        "writing": writing_of(text),
        "score": as_score(score),
    }
