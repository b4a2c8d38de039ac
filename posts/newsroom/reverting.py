"""Takes one revision back out of a document that has moved on since."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ..links.models import Link
from .document import Document, Paragraph

Part = TypeVar("Part", Paragraph, Link)


def _same(one: Part | None, other: Part | None) -> bool:
    return bool(one and other and replace(one, version=0) == replace(other, version=0))


def _reverted(
    present: Sequence[Part], before: Sequence[Part], after: Sequence[Part], version: int
) -> tuple[Part, ...]:
    was, became = ({part.id: part for part in parts} for parts in (before, after))
    parts: list[Part] = []
    for part in present:
        # What someone else has changed since is theirs, and stays.
        if not _same(part, became.get(part.id)) or _same(part, was.get(part.id)):
            parts.append(part)
        elif part.id in was:
            parts.append(replace(was[part.id], version=version))
    ids, position = [part.id for part in parts], 0
    for part in before:
        if part.id in ids:
            position = ids.index(part.id) + 1
        elif part.id not in became:
            parts.insert(position, replace(part, version=version))
            ids.insert(position, part.id)
            position += 1
    return tuple(parts)


def without_revision(
    present: Document, before: Document, after: Document, version: int
) -> Document:
    document = present.with_heading(
        before.title if present.title == after.title else present.title,
        before.tags if present.tags == after.tags else present.tags,
        version,
    )
    paragraphs = _reverted(present.paragraphs, before.paragraphs, after.paragraphs, version)
    return replace(
        document,
        paragraphs=paragraphs,
        text_version=present.text_version if paragraphs == present.paragraphs else version,
        links=_reverted(present.links, before.links, after.links, version),
    )
