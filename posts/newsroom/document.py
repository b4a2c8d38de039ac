"""An article's content as a value. Editing makes a new one; the manager stores it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any

import orjson

from yolonews.core.text.markup.blocks import blocks_of

from ..links.models import Link
from .differences import differing_ranges

# The parts of an article: these, `p/<paragraph id>` and `l/<link id>`.
WHOLE, HEADING, NEW_PARAGRAPH, NEW_LINK = "reorganize", "title", "p/new", "l/new"

DEFINITION = re.compile(r"^ {0,3}(\[[^][\n]{1,100}\]):[ \t]*\S.{0,2500}$", re.MULTILINE)
LOOK_AHEAD = 4


def split_paragraphs(text: str) -> list[str]:
    """At blank lines, except those inside a code block, a list item, a footnote or a spoiler."""
    lines = text.replace("\r", "\n").split("\n")
    joined: set[int] = set()
    for block in list(blocks_of("\n".join(lines))):
        joined.update(range(block.start, block.end))
        if block.missing:
            lines[block.end - 1] += f"\n{block.missing}"
    paragraphs: list[list[str]] = [[]]
    for number, line in enumerate(lines):
        if line.strip() or number in joined:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([])
    return ["\n".join(paragraph) for paragraph in paragraphs if paragraph]


def is_like(one: str, other: str) -> bool:
    """Whether half of the shorter text's runs of six letters are in the other. That needs no spaces between words."""
    first, second = (
        {text[n : n + 6] for n in range(max(len(text) - 5, 1))}
        for text in (one[:2000], other[:2000])
    )
    return 2 * len(first & second) >= min(len(first), len(second))


@lru_cache(maxsize=8)
def _definitions_in(text: str) -> list[tuple[str, str]]:
    return [(found[1].casefold(), found[0]) for found in islice(DEFINITION.finditer(text), 200)]


@dataclass(frozen=True)
class Paragraph:
    id: int
    text: str
    version: int


@dataclass(frozen=True)
class Document:
    """Each `version` is the revision that last changed that part."""

    title: str = ""
    tags: tuple[str, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    links: tuple[Link, ...] = ()
    title_version: int = 0
    text_version: int = 0
    last_paragraph_id: int = 0

    @classmethod
    def from_json(cls, stored: str) -> Document:
        fields: dict[str, Any] = orjson.loads(stored)
        fields["tags"] = tuple(fields["tags"])
        fields["paragraphs"] = tuple(Paragraph(**paragraph) for paragraph in fields["paragraphs"])
        fields["links"] = tuple(Link(**link) for link in fields["links"])
        return cls(**fields)

    def as_json(self) -> str:
        # Indented, each paragraph has a line of its own, which keeps patches quick to find.
        return orjson.dumps(self, option=orjson.OPT_INDENT_2).decode()

    @property
    def text(self) -> str:
        return "\n\n".join(paragraph.text for paragraph in self.paragraphs)

    @property
    def definitions(self) -> list[tuple[str, str]]:
        """Each `[label]` in lower case, with the line that defines it as a link or a footnote."""
        return _definitions_in(self.text)

    def as_plain_text(self) -> str:
        """What a revision's differences are shown on."""
        links = "\n".join(f"{link.title} ({link.lang}): {link.url}" for link in self.links)
        return (
            "\n\n".join(
                filter(
                    None,
                    (self.title, " ".join(f"#{tag}" for tag in self.tags), self.text, links),
                )
            )
            + "\n"
        )

    def position_of(self, paragraph_id: int) -> int | None:
        return next(
            (n for n, paragraph in enumerate(self.paragraphs) if paragraph.id == paragraph_id), None
        )

    def with_heading(self, title: str, tags: Sequence[str], version: int) -> Document:
        if (title, tuple(tags)) == (self.title, self.tags):
            return self
        return replace(self, title=title, tags=tuple(tags), title_version=version)

    def spliced(self, start: int, end: int, texts: Sequence[str], version: int) -> Document:
        """Puts texts in place of some paragraphs, whose ids they take over in order."""
        replaced, last_id, fresh = list(self.paragraphs[start:end]), self.last_paragraph_id, []
        for text in texts:
            if not replaced:
                last_id += 1
            earlier = replaced.pop(0) if replaced else Paragraph(last_id, "", version)
            fresh.append(earlier if earlier.text == text else Paragraph(earlier.id, text, version))
        paragraphs = (*self.paragraphs[:start], *fresh, *self.paragraphs[end:])
        if paragraphs == self.paragraphs:
            return self
        return replace(self, paragraphs=paragraphs, text_version=version, last_paragraph_id=last_id)

    def with_texts(self, texts: list[str], version: int) -> Document:
        """A paragraph keeps its id only if it is much the same, so that a late edit of one can't land on another."""
        ranges = list(differing_ranges([p.text for p in self.paragraphs], texts))
        paragraphs: list[Paragraph] = []
        last_id, end = self.last_paragraph_id, 0
        loose = {p.text: p for i1, i2, _j1, _j2 in ranges for p in self.paragraphs[i1:i2]}
        moved = {
            j: loose.pop(texts[j])
            for *_old, j1, j2 in ranges
            for j in range(j1, j2)
            if texts[j] in loose
        }
        taken = {paragraph.id for paragraph in moved.values()}
        for i1, i2, j1, j2 in ranges:
            paragraphs += self.paragraphs[end:i1]
            candidates, end = [p for p in self.paragraphs[i1:i2] if p.id not in taken], i2
            for j in range(j1, j2):
                if j in moved:
                    paragraphs.append(moved[j])
                elif like := next(
                    (p for p in candidates[:LOOK_AHEAD] if is_like(p.text, texts[j])), None
                ):
                    del candidates[: candidates.index(like) + 1]
                    paragraphs.append(Paragraph(like.id, texts[j], version))
                else:
                    paragraphs.append(Paragraph(last_id := last_id + 1, texts[j], version))
        if not ranges:
            return self
        whole = (*paragraphs, *self.paragraphs[end:])
        return replace(self, paragraphs=whole, text_version=version, last_paragraph_id=last_id)

    def with_links(self, links: Sequence[Link], version: int) -> Document:
        kept = {replace(link, version=0): link for link in self.links}
        return replace(
            self,
            links=tuple(
                kept.get(replace(link, version=0), replace(link, version=version)) for link in links
            ),
        )

    def restored_from(self, earlier: Document, version: int) -> Document:
        document = self.with_heading(earlier.title, earlier.tags, version).with_links(
            earlier.links, version
        )
        return document.with_texts([paragraph.text for paragraph in earlier.paragraphs], version)
