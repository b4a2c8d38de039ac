"""A story from Lobsters' JSON, with its comments, as rows in the shape of Hacker News's items."""

from collections.abc import Iterator
from typing import Any

from .files import Row, objects_in


def _item(fields: dict[str, Any], kind: str, text: str, author: str) -> dict[str, Any]:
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


def rows_of(row: Row) -> Iterator[Row]:
    story = _item(row.fields, "story", "description", "submitter_user")
    yield Row(row.line, story | {name: row.fields.get(name) for name in ("title", "url", "tags")})
    # Older pages name no parent. They list the comments in order, each with its `indent_level`, from 1.
    ancestors = [story["id"]]
    for comment in objects_in(row, "comments"):
        if comment.problem:
            yield comment
            continue
        fields = comment.fields
        item = _item(fields, "comment", "comment", "commenting_user")
        level = fields.get("indent_level")
        del ancestors[max(level, 1) if isinstance(level, int) else 1 :]
        parent = (
            f"comment {fields['parent_comment']}" if fields.get("parent_comment") else ancestors[-1]
        )
        yield Row(row.line, item | {"parent": parent})
        ancestors.append(item["id"])
