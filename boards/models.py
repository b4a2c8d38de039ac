from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from markupsafe import Markup

from accounts.models import Role, User
from yolonews.core import clock
from yolonews.core.manager import Record, own_manager

from . import markup

if TYPE_CHECKING:
    from .manager import BoardManager, MessageManager

PUBLIC_BOARD = "free"
PERMANENT_BOARDS = {PUBLIC_BOARD: None, "writing": Role.MEMBER, "amr": Role.MODERATOR}


@dataclass(frozen=True)
class Board:
    objects: ClassVar[BoardManager] = own_manager()

    name: str
    is_open: bool = True

    @property
    def path(self) -> str:
        return "/board" if self.name == PUBLIC_BOARD else f"/board/{self.name}"

    @property
    def is_event(self) -> bool:
        return self.name not in PERMANENT_BOARDS and "/" not in self.name


@dataclass(frozen=True)
class Message:
    objects: ClassVar[MessageManager] = own_manager()

    id: int
    channel: str
    user_id: int
    author: str | None  # None for a notice from the site itself
    text: str
    mentions: tuple[str, ...]
    user_agent: str
    time: float
    nth: int
    removed: bool
    is_bml: bool = False  # from a tribune client, and not in Markdown

    @classmethod
    def from_record(cls, record: Record) -> Message:
        return cls(
            id=int(record["id"]),
            channel=record["channel"],
            user_id=int(record.get("userId", 0)),
            author=record["user"] or None,
            text=record["msg"],
            mentions=tuple(record.get("mentions", "").split()),
            user_agent=record["ua"],
            time=float(record["date"]),
            nth=int(record["nth"]),
            removed=record.get("removed") == "1",
            is_bml="bml" in record,
        )

    @property
    def html(self) -> Markup:
        return (
            markup.render(self.text, self.mentions, self.is_bml)
            if self.author
            else Markup.escape(self.text)
        )

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)

    @property
    def local_time(self) -> datetime:
        return self.created_at.astimezone(ZoneInfo(settings.BOARD_TIME_ZONE))

    @property
    def clock(self) -> str:
        """What a reply types to refer to this message."""
        return f"{self.local_time:%H:%M:%S}{str(self.nth).translate(markup.TO_SUPERSCRIPTS) if self.nth > 1 else ''}"

    @property
    def anchor(self) -> str:
        return f"t{self.local_time:%H%M%S}-{self.nth}"

    def names(self, user: User | None) -> bool:
        return bool(
            user and re.search(rf"(?<![\w-]){user.username}(?![\w-])", self.text, re.IGNORECASE)
        )
