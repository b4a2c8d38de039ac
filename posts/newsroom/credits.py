"""Who has earned a place in an article's byline: those whose own words or links are still in it."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from . import differences
from .document import Document

# Fewer words in a row than this are a correction, unless they are a paragraph of their own.
MIN_WORDS = 3
PHRASE_LENGTH = 3

Phrase = tuple[str, ...]


def _phrases(text: str) -> set[Phrase]:
    words = re.findall(r"\w+", text.casefold())
    starts = range(max(len(words) - PHRASE_LENGTH, 0) + 1)
    return {tuple(words[start : start + PHRASE_LENGTH]) for start in starts} - {()}


def _content(document: Document) -> set[Phrase]:
    phrases = {phrase for paragraph in document.paragraphs for phrase in _phrases(paragraph.text)}
    return phrases | {("link", str(link.id)) for link in document.links}


def _is_other_text(old: str, new: str) -> bool:
    """Whether a paragraph of a few words has replaced another, rather than corrected it."""
    return (
        len(new.split()) < MIN_WORDS and SequenceMatcher(None, old[:200], new[:200]).ratio() < 0.6
    )


def _added(before: Document, after: Document) -> Iterator[Phrase]:
    texts, link_ids = {p.id: p.text for p in before.paragraphs}, {link.id for link in before.links}
    for paragraph in after.paragraphs:
        if paragraph.id not in texts or _is_other_text(texts[paragraph.id], paragraph.text):
            yield from _phrases(paragraph.text)
        elif paragraph.text != texts[paragraph.id]:
            for change in differences.changes(texts[paragraph.id], paragraph.text):
                if len(change.text.split()) >= MIN_WORDS:
                    yield from _phrases(change.text)
    yield from (("link", str(link.id)) for link in after.links if link.id not in link_ids)


def credited(
    present: Document, newest_first: Iterable[tuple[str, Document, Document]]
) -> list[str]:
    """From each revision's author, with the document before it and after it. In order of joining."""
    standing = _content(present)
    first_writer: dict[Phrase, tuple[int, str]] = {}
    for age, (author, before, after) in enumerate(newest_first):
        # An older revision overrules a newer one, so restoring someone's words earns nothing.
        first_writer |= dict.fromkeys(standing.intersection(_added(before, after)), (age, author))
    return list(dict.fromkeys(name for _, name in sorted(first_writer.values(), reverse=True)))
