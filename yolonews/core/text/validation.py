"""Checks on what people type. Managers call them, so pages, API and commands share each rule."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, Literal, Self, TypeVar, cast

from django.conf import settings
from django.utils.translation import gettext as _

from ..errors import Invalid
from . import formats

T = TypeVar("T")

INKLESS_CATEGORIES = {"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"}
# Letters and symbols by category, which nevertheless draw nothing.
BLANK_GLYPHS = "\u115f\u1160\u3164\uffa0\u2800"
LINE_BREAKS = re.compile(r"\r\n|[\t\n\v\f\r\x85\u2028\u2029]")
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# They can make `gnp.exe` read as `exe.png`. Right-to-left text needs none of them.
DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Cutting just before an ASCII character never splits a letter from its accents.
SHORT_STRETCH = re.compile(r".{1,200}(?=[\x00-\x7f]|\Z)|.{1,200}", re.DOTALL)
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class Unacceptable(ValueError):
    """One value's problem, as a sentence."""


class Validation:
    """Gathers the problems of several fields, and raises them together on leaving the block."""

    def __init__(self) -> None:
        self.problems: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __call__(self, field: str, clean: Callable[..., T], *values: Any) -> T:
        try:
            return clean(*values)
        except Unacceptable as problem:
            self.problems[field] = str(problem)
            return cast(T, None)

    def __exit__(self, error_type: object, *_: object) -> None:
        if self.problems and error_type is None:
            raise Invalid.of(**self.problems)


def validated(field: str, clean: Callable[..., T], *values: Any) -> T:
    with Validation() as check:
        return check(field, clean, *values)


def normalize(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """In short stretches, since Python sorts a run of combining marks in quadratic time."""
    return "".join(unicodedata.normalize(form, part) for part in SHORT_STRETCH.findall(text))


def lower_case(name: str) -> str:
    """For a tag or a name. Python leaves the dot of a Turkish İ on its i, which would make it another."""
    return normalize("NFKC", name).lower().replace("i\u0307", "i")


def shortened(text: str, length: int) -> str:
    """Django's `Truncator` would normalize the whole text first."""
    return text if len(text) <= length else f"{text[: length - 1]}…"


def is_blank(text: str) -> bool:
    return all(c in BLANK_GLYPHS or unicodedata.category(c) in INKLESS_CATEGORIES for c in text)


def _within_limit(text: str, what: str, limit: int, required: bool) -> str:
    if len(text) > limit:
        raise Unacceptable(
            _("The %(what)s can have at most %(limit)s characters; it has %(count)s.")
            % {"what": what, "limit": formats.number(limit), "count": formats.number(len(text))}
        )
    if not is_blank(text):
        return text
    if required:
        raise Unacceptable(_("The %(what)s can't be empty.") % {"what": what})
    return ""


def clean_line(text: str, what: str, limit: int, required: bool = True) -> str:
    line = DIRECTION_OVERRIDES.sub("", CONTROLS.sub("", LINE_BREAKS.sub(" ", text)))
    return _within_limit(line.strip(" "), what, limit, required)


def clean_text(text: str, what: str, limit: int, required: bool = True) -> str:
    # Browsers send CRLF for a line break that was typed, and counted, as one character.
    text = UNSTORABLE.sub("\ufffd", text.replace("\r\n", "\n"))
    return _within_limit(text, what, limit, required)


def clean_choice(value: str, what: str, choices: Any) -> str:
    if value not in list(choices):
        raise Unacceptable(
            _("The %(what)s must be one of: %(choices)s.")
            % {"what": what, "choices": ", ".join(choices)}
        )
    return value


def checked_reason(text: str, required: bool = False) -> str:
    return validated("reason", clean_line, text, _("reason"), settings.MAX_REASON_LENGTH, required)
