"""What posts and comments have in common."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import User
from yolonews.core import clock
from yolonews.core.errors import Forbidden
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Record
from yolonews.core.text import formats, markup
from yolonews.core.wording import refusal

from .comments.sealed import text_of
from .sections.models import Section
from .visibility import EVERYONE, Access, State, admits


@dataclass(frozen=True, kw_only=True)
class Item:
    """One whose words are not for its reader is loaded as a stub, without them or its author, so none can leak."""

    id: int
    user_id: int
    author: str | None
    text: str
    mentions: tuple[str, ...]
    score: int
    time: float
    edited: bool
    deleted_by_author: bool
    removed: bool
    access: Access
    section: Section | None = None  # a comment has its post's only where it is read by itself
    writer_ids: tuple[int, ...] = ()  # of an article
    my_vote: int = 0
    held: bool = False  # it waits for approval
    is_bot: bool = False
    removal_reason: str = ""
    removal_entry: str = ""  # its id in the log
    edited_time: float = 0.0
    short_id: str = ""  # what it was known by, if it was imported
    snippet: str = ""  # of a search result, as HTML

    @staticmethod
    def common_fields(record: Record, access: Access, shown: bool) -> dict[str, Any]:
        deleted, removed = record.get("deleted") == "1", record.get("removed") == "1"
        return {
            "id": int(record["id"]),
            "user_id": int(record["userId"]),
            "author": record.get("author") if shown else None,
            "text": text_of(record.get("text", "")) if shown else "",
            "mentions": tuple(record.get("mentions", "").split()) if shown else (),
            "score": int(record["score"]),
            "time": float(record.get("publishedTime") or record["createdTime"]),
            "edited": "editedTime" in record,
            "deleted_by_author": deleted,
            "removed": removed,
            "access": access,
            "held": record.get("state") == State.HELD and not access.is_gone,
            "edited_time": float(record.get("editedTime", 0)),
            "short_id": record.get("shortId", ""),
            "is_bot": record.get("bot") == "1",
            "removal_reason": record.get("removalReason", "") if removed else "",
            "removal_entry": record.get("removalEntry", "") if removed else "",
        }

    def as_seen(self, **personal: object) -> Self:
        """A copy with one reader's marks. `dataclasses.replace` takes ten times as long."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **personal)
        return copy

    @property
    def is_stub(self) -> bool:
        return self.author is None

    @property
    def is_gone(self) -> bool:
        """Deleted or removed."""
        return self.access.is_gone

    @property
    def is_shown(self) -> bool:
        """To all whom its section admits."""
        return self.access.words is EVERYONE

    @cached_property
    def is_public(self) -> bool:
        return self.is_shown and admits(self.section, None)

    @property
    def log_path(self) -> str:
        return (
            path_to("moderation_log", at=self.removal_entry)
            if self.removal_entry
            else path_to("moderation_log")
        )

    @cached_property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)

    @cached_property
    def html(self) -> Markup:
        return markup.with_own_footnotes(markup.render(self.text, self.mentions), self.id)

    @cached_property
    def size(self) -> int:
        return len(self.text) + len(self.html)

    def is_by(self, user: User | None) -> bool:
        return user is not None and user.id == self.user_id

    def is_moderated_by(self, user: User | None) -> bool:
        return self.section.is_moderated_by(user) if self.section else bool(user and user.is_staff)

    @property
    def is_in_edit_window(self) -> bool:
        return bool(clock.now() < self.time + settings.EDIT_WINDOW)

    def is_editable_by(self, user: User | None) -> bool:
        return self.is_by(user) and not self.is_gone and self.is_in_edit_window

    def require_author(self, user: User) -> None:
        if not self.is_by(user):
            raise Forbidden(_("Only its author can do that."), "not_author")

    def require_editor(self, user: User) -> None:
        """Before a form is shown."""
        self.require_edit_rights(user)
        if self.is_gone:
            raise refusal("deleted")

    def require_edit_rights(self, user: User) -> None:
        """What can't change before the script runs, which checks the rest."""
        self.require_author(user)
        if not self.is_in_edit_window:
            raise Forbidden(
                _("The %(duration)s for editing are over.")
                % {"duration": formats.duration(settings.EDIT_WINDOW)},
                "edit_window_closed",
            )
