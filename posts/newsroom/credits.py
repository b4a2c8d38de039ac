"""Who has earned a place in an article's byline: everyone who made a change that was not reverted."""

from collections import defaultdict
from collections.abc import Iterable

from .document import Document, is_like

Part = tuple[str, int]


def _parts(document: Document) -> dict[Part, str]:
    return {
        ("title", 0): document.title,
        ("tags", 0): " ".join(document.tags),
        **{("paragraph", each.id): each.text for each in document.paragraphs},
        **{("link", each.id): f"{each.title} {each.url} {each.lang}" for each in document.links},
    }


def _has_survived(part: Part, text: str, present: dict[Part, str]) -> bool:
    """A reorganization may have joined a paragraph to another, or split it."""
    if part in present or part[0] != "paragraph":
        return part in present
    return any(
        is_like(text, other) for (kind, _id), other in present.items() if kind == "paragraph"
    )


def credited(
    present: Document, newest_first: Iterable[tuple[str, Document, Document]]
) -> list[str]:
    """From each revision's author, with the document before it and after it. In order of joining."""
    now = _parts(present)
    # By part, its texts in turn, each with its revision's age and author. None is a part that isn't there.
    histories: dict[Part, list[tuple[str | None, str | None, int, str]]] = defaultdict(list)
    for age, (author, before, after) in enumerate(newest_first):
        old, new = _parts(before), _parts(after)
        for part in old.keys() | new.keys():
            if old.get(part) != new.get(part):
                histories[part].append((old.get(part), new.get(part), age, author))

    first_written: dict[str, int] = {}
    for changes in histories.values():
        for _old, text, age, _author in changes:
            first_written[text or ""] = max(age, first_written.get(text or "", 0))
    joined: dict[str, int] = {}
    for part, changes in histories.items():
        standing: list[tuple[str | None, str | None, int, str]] = []
        for change in reversed(changes):
            # Going back to an earlier text undoes all changes since, and is none itself.
            back_to = [
                n for n, earlier in enumerate(standing) if earlier[0] == change[1] is not None
            ]
            standing = standing[: back_to[0]] if back_to else [*standing, change]
        for _old, text, age, author in standing:
            # Taking something out earns nothing, and nor does bringing back what another wrote.
            if text and first_written[text] == age and _has_survived(part, text, now):
                joined[author] = max(age, joined.get(author, 0))
    return sorted(joined, key=lambda name: -joined[name])
