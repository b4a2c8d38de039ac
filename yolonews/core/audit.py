"""The public log of staff actions. Scripts append to it as part of the action."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import orjson
from django.utils import translation
from markupsafe import Markup, escape

from . import clock, keys, languages, store
from .http.paths import path_to
from .store.paging import FIRST_PAGE, Page, Window
from .wording import OWN_WORDS, Facts, Logged, refusal, table

ITEM_PATH = re.compile(r"/(?:posts|comments|newsroom|polls)/([0-9]+)")
SENTENCE = re.compile(r"\S* (?P<action>[^<]*?)(?: <a>(?P<subject>.*)</a>)?")


def _path(route: str, facts: Facts) -> str:
    argument = [facts[name] for name in ("id", "name") if name in facts]
    return path_to(route, *argument) if route else ""


@dataclass(frozen=True)
class Entry:
    id: str
    time: float
    actor: str
    # For API clients, these two are always in English.
    action: str
    subject: str
    path: str
    reason: str
    staff_path: str = ""
    event: str = ""
    facts: Facts = field(default_factory=dict)
    section: Any = None  # in which it was done; `moderation.log` fills this in
    changes: list[Facts] = field(default_factory=list)  # each has `field`, `old` and `new`

    @classmethod
    def from_stream(cls, entry_id: str, fields: dict[str, str]) -> "Entry":
        start = (entry_id, float(fields["time"]), fields["actor"])
        event, facts = fields["event"], orjson.loads(fields["facts"])
        logged: Logged = table("LOG")[event]
        action, subject = facts.get("action"), facts.get("subject", "")
        if event != OWN_WORDS:
            with languages.speaking("en"), translation.override(None):
                parts = SENTENCE.fullmatch(logged.sentence % logged.prepare(facts | {"actor": ""}))
            assert parts
            action, subject = parts["action"], parts["subject"] or ""
        path = facts.get("path") or _path(logged.route, facts)
        staff_path = logged.staff_path(facts)
        return cls(*start, action, subject, path, fields["reason"], staff_path, event, facts)

    def html(self, actor: Markup, for_staff: bool) -> Markup:
        """The whole sentence, in the reader's language."""
        logged: Logged = table("LOG")[self.event]
        facts = logged.prepare(self.facts | {"actor": actor})
        text = logged.sentence % {k: escape(v) if type(v) is str else v for k, v in facts.items()}
        if path := self.path or (for_staff and self.staff_path):
            return Markup(text.replace("<a>", f'<a href="{escape(path)}">'))
        return Markup(re.sub("<a>(.*?)</a>", r"\1", text))

    @property
    def item_id(self) -> int | None:
        """Of the post or comment that it is about."""
        found = ITEM_PATH.match(self.path)
        return int(found[1]) if found else None

    @property
    def section_name(self) -> str | None:
        return self.section.name if self.section else None

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


def newest(window: Window = FIRST_PAGE, user_id: int | None = None) -> Page[Entry]:
    """The public log, or the history of one user, which is for staff alone."""
    stream = keys.user_history(user_id) if user_id else keys.audit_log()
    if window.cursor and not re.fullmatch(r"[1-9][0-9]{0,14}-[0-9]{1,9}", window.cursor):
        raise refusal("bad_cursor")
    start = f"({window.cursor}" if window.cursor else "+"
    found = store.client().xrevrange(stream, start, "-", window.limit + 1)
    entries = [Entry.from_stream(*entry) for entry in found[: window.limit]]
    return Page(entries, entries[-1].id if len(found) > window.limit else None)
