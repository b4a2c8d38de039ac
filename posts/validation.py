import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from slugify import slugify

from accounts.writing import clean_writing
from yolonews.core.languages.codes import clean_language
from yolonews.core.text import links
from yolonews.core.text.banned_domains import refuse_banned
from yolonews.core.text.validation import Unacceptable, Validation, clean_line, lower_case

TAG = re.compile(r"\.?\w[\w+#.-]*")

SLUG_LENGTH = 60
MAX_TYPED_TAGS = 10_000  # in characters, with room for repeats


def clean_title(text: str) -> str:
    return clean_line(text, _("title"), settings.MAX_TITLE_LENGTH)


def clean_tags(typed: str | Iterable[str]) -> list[str]:
    """From a list, or from one string with commas or spaces between the tags."""
    text = typed if isinstance(typed, str) else " ".join(typed)
    if len(text) > MAX_TYPED_TAGS:
        raise Unacceptable(
            _("A post can have at most %(limit)s tags, of %(length)s characters.")
            % {"limit": settings.MAX_TAGS, "length": settings.MAX_TAG_LENGTH}
        )
    tags = list(
        dict.fromkeys(word.removeprefix("#") for word in lower_case(text).replace(",", " ").split())
    )
    if len(tags) > settings.MAX_TAGS:
        raise Unacceptable(
            ngettext(
                "A post can have at most %(num)s tag.",
                "A post can have at most %(num)s tags.",
                settings.MAX_TAGS,
            )
            % {"num": settings.MAX_TAGS}
        )
    for tag in tags:
        unmarked = "".join(c for c in tag if not unicodedata.category(c).startswith("M"))
        if len(tag) > settings.MAX_TAG_LENGTH or not TAG.fullmatch(unmarked):
            raise Unacceptable(
                _(
                    "“%(tag)s” can't be a tag. A tag has up to %(length)s letters, digits and + # . - _"
                )
                % {"tag": tag[:50], "length": settings.MAX_TAG_LENGTH}
            )
    return tags


def title_fields(title: str) -> dict[str, str]:
    return {
        "title": title,
        "slug": slugify(title, max_length=SLUG_LENGTH, word_boundary=True) or "post",
    }


def url_fields(url: str) -> dict[str, str]:
    return {"url": url, "canonical": links.canonical(url), "domain": links.domain_of(url)}


def checked_content(
    title: str | None = None,
    url: str | None = None,
    text: str | None = None,
    tags: str | Iterable[str] | None = None,
    *,
    language: str | None = None,
    earlier_url: str | None = None,
    earlier_text: str = "",
) -> dict[str, Any]:
    """Script arguments for those parts of a post that are given: `fields`, and `writing`."""
    with Validation() as check:
        title = None if title is None else check("title", clean_title, title)
        url = None if url is None else check("url", links.clean_url, url)
        tags = None if tags is None else check("tags", clean_tags, tags)
        language = language and check("language", clean_language, language)
        writing = (
            None
            if text is None
            else check("text", clean_writing, text, _("text"), settings.MAX_TEXT_LENGTH, False)
        )
    if url:
        refuse_banned("url", [url], lambda: [earlier_url or ""])
    if writing:
        writing.refuse_banned_links("text", earlier_text)
    fields = {
        **({} if title is None else title_fields(title)),
        **({} if url is None else url_fields(url)),
        **({} if tags is None else {"tags": " ".join(tags)}),
        **({"language": language} if language else {}),
    }
    return {
        "fields": fields,
        "writing": writing and writing.as_argument() | {"links": writing.links},
    }
