"""Translated sentences for templates.

A sentence is plain text, in which only `<strong>`, `<code>` and links have a meaning. `<a>` leads to the
value `link`, and `<a2>` to `link2`, so a translator can move a link but never has to handle its address.
"""

import re
from functools import lru_cache

from django.utils import translation
from markupsafe import Markup, escape

from ..text import formats
from . import current

TAGS = {"a": 'a href="%(link)s"', "a2": 'a href="%(link2)s"', "/a2": "/a"}
ESCAPED_TAG = re.compile(r"&lt;(/?(?:a2?|strong|code))&gt;")
NUMBER = re.compile(r"\d+(\.\d+)?")


@lru_cache(maxsize=4096)
def _as_html(sentence: str) -> Markup:
    return Markup(
        ESCAPED_TAG.sub(lambda tag: f"<{TAGS.get(tag[1], tag[1])}>", str(escape(sentence)))
    )


@lru_cache(maxsize=4096)
def _translated(message: str, language: str) -> Markup:
    return _as_html(translation.gettext(message))


def html_gettext(message: str, /, **values: object) -> Markup:
    sentence = _translated(message, current().language)
    return sentence % values if values else sentence


def html_pgettext(context: str, message: str, /) -> Markup:
    return _as_html(translation.pgettext(context, message))


def _counted(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    sentence = _as_html(translation.ngettext(singular, plural, count))
    return sentence % {"num": formats.number(count), **values}


@lru_cache(maxsize=4096)
def _only_counted(singular: str, plural: str, count: int, language: str) -> Markup:
    return _counted(singular, plural, count)


def html_ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    if values:
        return _counted(singular, plural, count, **values)
    return _only_counted(singular, plural, count, current().language)


def plain_gettext(message: str, /, **values: object) -> str:
    """For mail."""
    return translation.gettext(message) % values


def stored_sentence(english: str) -> str:
    """Translates what was stored in English. A number in it stands for `%(number)s`."""
    if not (number := NUMBER.search(english)):
        return english and translation.gettext(english)
    message = english.replace(number[0], "%(number)s", 1)
    return translation.gettext(message).replace("%(number)s", number[0])
