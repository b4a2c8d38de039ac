"""The public log of staff actions. Scripts append to it as part of the action."""

import re
from dataclasses import dataclass
from datetime import datetime

from . import clock, keys, store
from .errors import Invalid
from .paging import FIRST_PAGE, Page, Window


@dataclass(frozen=True)
class Entry:
    id: str
    time: float
    actor: str
    action: str
    subject: str
    path: str
    reason: str

    @classmethod
    def from_stream(cls, entry_id: str, fields: dict[str, str]) -> "Entry":
        texts = (fields[name] for name in ("actor", "action", "subject", "path", "reason"))
        return cls(entry_id, float(fields["time"]), *texts)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


def newest(window: Window = FIRST_PAGE, user_id: int | None = None) -> Page[Entry]:
    """The public log, or the history of one user, which is for staff alone."""
    stream = keys.user_history(user_id) if user_id else keys.audit_log()
    if window.cursor and not re.fullmatch(r"[1-9][0-9]{0,14}-[0-9]{1,9}", window.cursor):
        raise Invalid.of(cursor="That cursor is not one of this list.")
    start = f"({window.cursor}" if window.cursor else "+"
    found = store.client().xrevrange(stream, start, "-", window.limit + 1)
    entries = [Entry.from_stream(*entry) for entry in found[: window.limit]]
    return Page(entries, entries[-1].id if len(found) > window.limit else None)
