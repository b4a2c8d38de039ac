from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Any

from django.utils.translation import gettext_lazy as _

from yolonews.core import clock
from yolonews.core.store.manager import Record
from yolonews.core.text import formats

EFFECTS = {
    "block": "can’t comment or edit articles",
    "plonk": "can’t write on boards",
    "ban": "can’t sign in",
}
# Each with an end, and without one.
SUMMARIES = {
    "block": (
        _("Can’t comment or edit articles until %(until)s."),
        _("Can’t comment or edit articles."),
    ),
    "plonk": (_("Can’t write on boards until %(until)s."), _("Can’t write on boards.")),
    "ban": (_("Can’t sign in until %(until)s."), _("Can’t sign in.")),
}
NOTICES = {
    "block": (
        _("You can’t comment or edit articles until %(until)s."),
        _("You can’t comment or edit articles."),
    ),
    "plonk": (_("You can’t write on boards until %(until)s."), _("You can’t write on boards.")),
    "ban": (_("You can’t sign in until %(until)s."), _("You can’t sign in.")),
}


@dataclass(frozen=True)
class Restriction:
    """A block, plonk or ban, as it is shown. The scripts are what enforces it."""

    kind: str
    ends: float
    reason: str

    @classmethod
    def all_in(cls, user: Record) -> tuple[Restriction, ...]:
        return tuple(
            cls(kind, float(ends), user[f"{kind}Reason"])
            for kind in EFFECTS
            if (ends := user.get(f"{kind}Ends")) and float(ends) > clock.now()
        )

    @property
    def until(self) -> datetime | None:
        return clock.as_datetime(self.ends) if self.ends < inf else None

    @property
    def facts(self) -> dict[str, object]:
        return {"reason": self.reason} | ({"ends": self.ends} if self.until else {})

    def __str__(self) -> str:
        return EFFECTS[self.kind] + (f" until {formats.as_text(self.ends)}" if self.until else "")

    @property
    def summary(self) -> str:
        """For staff."""
        return str(self._pick(SUMMARIES) % {"until": self.until and formats.as_text(self.ends)})

    @property
    def notice(self) -> str:
        """For the member."""
        sentence = self._pick(NOTICES) % {"until": self.until and formats.as_text(self.ends)}
        return str(
            _("%(refusal)s Reason: %(reason)s") % {"refusal": sentence, "reason": self.reason}
        )

    def _pick(self, sentences: dict[str, tuple[Any, Any]]) -> Any:
        return sentences[self.kind][0 if self.until else 1]
