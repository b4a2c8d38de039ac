"""A list of stories, as from a spreadsheet."""

from yolonews.core.store.manager import digest

from .entries import GONE, NOBODY, Entry, is_set, post_of
from .files import Row
from .values import as_line, as_tags, as_text, as_time

FIELDS = {"title", "url", "text", "tags", "author", "score", "created_at", *GONE}


def entry_of(row: Row, date_order: str | None) -> Entry:
    field = row.fields.get
    author, time = (
        as_line(field("author"), "author") or NOBODY,
        as_time(field("created_at"), date_order),
    )
    text = as_text(field("text"), "text")
    post = post_of(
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
    post["deleted"] = is_set(row, *GONE)
    return Entry(row.line, "post", f"story {digest(repr(identity))[:20]}", author, time, post)
