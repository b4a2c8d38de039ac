"""Algolia's search results and items, as rows in the shape of Hacker News's own."""

from collections.abc import Iterator
from typing import Any

from .files import Row, objects_in

TYPES = ("comment", "pollopt", "poll", "job", "story")


def _first(fields: dict[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def is_one(fields: dict[str, Any]) -> bool:
    return "objectid" in fields or (
        "id" in fields and bool({"created_at_i", "children"} & fields.keys())
    )


def rows_of(row: Row) -> Iterator[Row]:
    """A search hit, or an item with its replies inside it."""
    waiting: list[tuple[Row, Any]] = [(row, None)]
    while waiting:
        row, holder = waiting.pop()
        if row.problem:
            yield row
            continue
        fields = row.fields
        labels = fields["_tags"] if isinstance(fields.get("_tags"), list) else []
        guess = "comment" if fields.get("comment_text") or fields.get("parent_id") else "story"
        kind = fields.get("type") or next((name for name in TYPES if name in labels), guess)
        item = {
            "id": _first(fields, "objectid", "id"),
            "type": kind,
            "by": fields.get("author"),
            "time": _first(fields, "created_at_i", "created_at"),
            "title": fields.get("title"),
            "url": fields.get("url"),
            "text": _first(fields, "text", "story_text", "comment_text", "job_text"),
            "score": fields.get("points"),
            "tags": fields.get("tags"),
            "parts": fields.get("parts"),
            "deleted": fields.get("deleted") or fields.get("dead"),
            "poll" if kind == "pollopt" else "parent": _first(fields, "parent_id", "story_id")
            or holder,
        }
        yield Row(row.line, item)
        inside = [*objects_in(row, "options"), *objects_in(row, "children")]
        waiting += ((each, item["id"]) for each in reversed(inside))
