"""Turns what scripts report into sentences.

A script gives only a name and its facts. Each feature's `wording.py` has the sentences, in up to
four tables: `REFUSALS`, `LOG` for the moderation log, `NOTICES` for boards, and `LABELS` for stored
values that are shown, such as roles.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from . import clock
from .discovery import feature_modules
from .errors import Forbidden, Invalid, NotFound, Refusal
from .text import formats

Facts = dict[str, Any]
Sentence = Any  # a lazy translation, which takes the facts with `%`

# The facts that the API gives to clients too.
PUBLIC_FACTS = ("post_id", "holder", "retry_after")


class Refused(NamedTuple):
    kind: type[Refusal]
    sentence: (
        Sentence  # it may use `%(until)s` for the fact `ends`, and `%(wait)s` for `retry_after`
    )
    code: str = ""  # for API clients, where it isn't the refusal's own name
    field: str = ""  # of a form, which is then marked


class Logged(NamedTuple):
    sentence: Sentence  # starts with `%(actor)s`, and has its subject between `<a>` and `</a>`
    route: str = ""  # where the subject links to, with the fact `id` or `name` if there is one
    staff_path: Callable[[Facts], str] = lambda facts: ""  # for a subject with no public page
    prepare: Callable[[Facts], Facts] = dict


REFUSALS = {
    "bad_cursor": Refused(Invalid, _("That cursor is not one of this list."), field="cursor"),
    "no_such_item": Refused(NotFound, _("There is no such item.")),
    "read_only": Refused(Forbidden, _("The site is read-only for now.")),
    "switched_off": Refused(Forbidden, _("This part of the site is switched off.")),
}
# An entry that came as a sentence, as from an import.
OWN_WORDS = "in_own_words"
LOG = {
    OWN_WORDS: Logged(
        "%(actor)s %(action)s <a>%(subject)s</a>", staff_path=lambda f: f.get("staff_path", "")
    )
}


@cache
def table(name: str) -> dict[str, Any]:
    """The tables of this name, from all features."""
    merged: dict[str, Any] = {}
    for module in feature_modules("wording"):
        entries = getattr(module, name, {})
        assert merged.keys().isdisjoint(entries), f"{module.__name__} repeats a name"
        merged |= entries
    return merged


def refusal(name: str, /, **facts: Any) -> Refusal:
    kind, sentence, code, field = table("REFUSALS")[name]
    extra = {fact: facts[fact] for fact in PUBLIC_FACTS if fact in facts}
    if "retry_after" in facts:
        facts["wait"] = formats.duration(facts["retry_after"])
    if "ends" in facts:
        facts["until"], extra["until"] = (
            formats.as_text(facts["ends"]),
            clock.as_datetime(facts["ends"]),
        )
    if isinstance(facts.get("limit"), int):
        facts["limit"] = formats.number(facts["limit"])
    detail = sentence % facts
    if facts.get("reason"):
        detail = _("%(refusal)s Reason: %(reason)s") % {
            "refusal": detail,
            "reason": facts["reason"],
        }
    if field:
        extra["fields"] = {field: [detail]}
    error: Refusal = kind(detail, code or ("" if kind in (Invalid, NotFound) else name), **extra)
    return error


def notice(name: str, facts: Facts) -> str:
    """For a board."""
    return f"{table('NOTICES')[name] % facts} {facts.get('reason', '')}".rstrip()


def label(value: str) -> str:
    return str(table("LABELS").get(value, value))
