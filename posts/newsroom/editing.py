"""The edits of an article. Each checks what was typed, and gives the change to make."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from yolonews.core.errors import Conflict
from yolonews.core.languages.codes import clean_language
from yolonews.core.text import markup
from yolonews.core.text.validation import Validation, clean_text, validated

from ..links.models import Link
from ..validation import clean_tags, clean_title
from .document import HEADING, NEW_LINK, NEW_PARAGRAPH, WHOLE, Document, split_paragraphs


class Edit(NamedTuple):
    part: str
    summary: str
    # Given the document and the new revision's number; run again if someone else saves first.
    apply: Callable[[Document, int], Document]
    # The id of what it adds, given the document that results.
    created: Callable[[Document], int] | None = None
    also_changes: tuple[str, ...] = ()
    language: str | None = None  # it is no part of the document, nor of its history


def _paragraphs(text: str, required: bool) -> list[str]:
    text = clean_text(text, _("text"), settings.MAX_TEXT_LENGTH, required)
    markup.inspect(text)
    return split_paragraphs(text)


def revise(
    title: str | None = None,
    tags: str | Iterable[str] | None = None,
    text: str | None = None,
    language: str | None = None,
) -> Edit:
    """Any of title, tags and language, and the whole text."""
    with Validation() as check:
        title = None if title is None else check("title", clean_title, title)
        new_tags = None if tags is None else check("tags", clean_tags, tags)
        language = check("language", clean_language, language) if language else None
        texts = None if text is None else check("text", _paragraphs, text, False)

    def apply(document: Document, version: int) -> Document:
        document = document.with_heading(
            title or document.title, document.tags if new_tags is None else new_tags, version
        )
        return document if texts is None else document.with_texts(texts, version)

    if texts is None:
        return Edit(HEADING, gettext_noop("edited the title or tags"), apply, language=language)
    return Edit(
        WHOLE,
        gettext_noop("reorganized the text"),
        apply,
        also_changes=() if title is None and tags is None else (HEADING,),
        language=language,
    )


def add_paragraph(text: str, after: int | None = None) -> Edit:
    texts = validated("text", _paragraphs, text, True)

    def apply(document: Document, version: int) -> Document:
        previous = document.position_of(after or 0)
        position = len(document.paragraphs) if previous is None else previous + 1
        return document.spliced(position, position, texts, version)

    return Edit(
        NEW_PARAGRAPH,
        gettext_noop("added a paragraph"),
        apply,
        lambda document: document.last_paragraph_id - len(texts) + 1,
    )


def set_paragraph(paragraph_id: int, text: str | None) -> Edit:
    """None removes it. With blank lines in the text, it becomes several."""
    texts = [] if text is None else validated("text", _paragraphs, text, True)

    def apply(document: Document, version: int) -> Document:
        position = document.position_of(paragraph_id)
        assert position is not None
        return document.spliced(position, position + 1, texts, version)

    return Edit(
        f"p/{paragraph_id}",
        gettext_noop("edited a paragraph") if texts else gettext_noop("removed a paragraph"),
        apply,
    )


def add_link(title: str, url: str, lang: str) -> Edit:
    fields = Link.objects.checked(title, url, lang)
    link = Link(Link.objects.new_id(), fields["title"], fields["url"], fields["lang"])

    def apply(document: Document, version: int) -> Document:
        if len(document.links) >= settings.MAX_ARTICLE_LINKS:
            raise Conflict(
                ngettext(
                    "An article has at most %(num)s link.",
                    "An article has at most %(num)s links.",
                    settings.MAX_ARTICLE_LINKS,
                )
                % {"num": settings.MAX_ARTICLE_LINKS},
                "too_many_links",
            )
        return document.with_links([*document.links, link], version)

    return Edit(NEW_LINK, gettext_noop("added a link"), apply, lambda _: link.id)


def set_link(
    link_id: int, title: str | None = None, url: str | None = None, lang: str | None = None
) -> Edit:
    fields = Link.objects.checked(title, url, lang)

    def apply(document: Document, version: int) -> Document:
        links = [replace(link, **fields) if link.id == link_id else link for link in document.links]  # type: ignore[arg-type]
        return document.with_links(links, version)

    return Edit(f"l/{link_id}", gettext_noop("edited a link"), apply)


def remove_link(link_id: int) -> Edit:
    def apply(document: Document, version: int) -> Document:
        return document.with_links([link for link in document.links if link.id != link_id], version)

    return Edit(f"l/{link_id}", gettext_noop("removed a link"), apply)


def restore(earlier: Document, number: int) -> Edit:
    return Edit(
        WHOLE,
        gettext_noop("restored revision %(number)s") % {"number": number},
        lambda document, version: document.restored_from(earlier, version),
    )
