"""Algolia's and Lobsters' JSON, as rows in the shape of Hacker News's own items."""

from collections.abc import Iterator
from typing import Any

from .files import Row

ALGOLIA_TYPES = ("comment", "pollopt", "poll", "job", "story")


def _first(fields: dict[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def _objects(row: Row, name: str) -> Iterator[Row]:
    found = row.fields.get(name) or []
    for each in found if isinstance(found, list) else [None]:
        if isinstance(each, dict):
            yield Row(row.line, {key.lower(): value for key, value in each.items()})
        elif not isinstance(each, int):  # a search hit lists only its children's ids
            yield Row(row.line, {}, f"Its `{name}` must be a list of objects.")


def _is_algolia(fields: dict[str, Any]) -> bool:
    return "objectid" in fields or (
        "id" in fields and bool({"created_at_i", "children"} & fields.keys())
    )


def _algolia(row: Row) -> Iterator[Row]:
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
        kind = fields.get("type") or next((name for name in ALGOLIA_TYPES if name in labels), guess)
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
        inside = [*_objects(row, "options"), *_objects(row, "children")]
        waiting += ((each, item["id"]) for each in reversed(inside))


def _lobsters_item(fields: dict[str, Any], kind: str, text: str, author: str) -> dict[str, Any]:
    user, plain = fields.get(author), fields.get(f"{text}_plain")
    is_removed = fields.get("is_moderated") and (kind == "comment" or fields.get("is_deleted"))
    return {
        "id": f"{kind} {fields.get('short_id')}",
        "short_id": fields.get("short_id"),
        "type": kind,
        "by": user.get("username") if isinstance(user, dict) else user,
        "time": fields.get("created_at"),
        "score": fields.get("score"),
        "deleted": fields.get("is_deleted") and not is_removed,
        "removed": is_removed,
        **({"text": fields.get(text)} if plain is None else {"markdown": plain}),
    }


def _lobsters_story(row: Row) -> Iterator[Row]:
    story = _lobsters_item(row.fields, "story", "description", "submitter_user")
    yield Row(row.line, story | {name: row.fields.get(name) for name in ("title", "url", "tags")})
    # Older pages name no parent. They list the comments in order, each with its `indent_level`, from 1.
    ancestors = [story["id"]]
    for comment in _objects(row, "comments"):
        if comment.problem:
            yield comment
            continue
        fields = comment.fields
        item = _lobsters_item(fields, "comment", "comment", "commenting_user")
        level = fields.get("indent_level")
        del ancestors[max(level, 1) if isinstance(level, int) else 1 :]
        parent = (
            f"comment {fields['parent_comment']}" if fields.get("parent_comment") else ancestors[-1]
        )
        yield Row(row.line, item | {"parent": parent})
        ancestors.append(item["id"])


def expanded(row: Row) -> Iterator[Row]:
    fields = row.fields
    if isinstance(fields.get("hits"), list):
        for hit in _objects(row, "hits"):
            yield from expanded(hit)
    elif _is_algolia(fields):
        yield from _algolia(row)
    elif "short_id" in fields and "submitter_user" in fields:
        yield from _lobsters_story(row)
    elif "short_id" in fields and "commenting_user" in fields:
        yield Row(
            row.line,
            {},
            "It is a Lobsters comment without its story. Import the story's own .json.",
        )
    else:
        yield row
