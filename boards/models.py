from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from markupsafe import Markup

from accounts.http.access import signed_in
from accounts.models import Role, User
from yolonews.core import clock, wording
from yolonews.core.errors import Invalid
from yolonews.core.http.paths import path_to
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, once
from yolonews.core.store.scripts import Script
from yolonews.core.text.banned_domains import refuse_banned
from yolonews.core.text.validation import clean_line, validated

from . import keys, markup
from .access import admit_to_family

PUBLIC_BOARD = "free"
NEW_POSTS = "posts"  # a channel for bots, and no board
PERMANENT_BOARDS = {PUBLIC_BOARD: None, "writing": Role.MEMBER, "amr": Role.MODERATOR}


@dataclass(frozen=True)
class Board:
    objects: ClassVar[BoardManager]

    name: str
    is_open: bool = True
    section: Any = None  # that it belongs to

    @property
    def path(self) -> str:
        return path_to("public_board") if self.name == PUBLIC_BOARD else path_to("board", self.name)

    @property
    def title(self) -> str:
        titles = {
            "free": pgettext("board", "free"),
            "writing": pgettext("board", "writing"),
            "amr": pgettext("board", "amr"),
        }
        return str(self.section.shown_title) if self.section else titles.get(self.name, self.name)

    def is_moderated_by(self, user: User) -> bool:
        return user.may_moderate(self.section and self.section.id)

    @property
    def is_event(self) -> bool:
        return self.name not in PERMANENT_BOARDS and "/" not in self.name


@dataclass(frozen=True)
class Message:
    objects: ClassVar[MessageManager]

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
            text=wording.notice(record["notice"], orjson.loads(record["facts"]))
            if "notice" in record
            else record["msg"],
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


POST = Script("boards/post")
READ = Script("boards/read")
SET_OPEN = Script("boards/set_open")
LOAD = Script("boards/load")
fsck.register("boards/fsck")

EVENT_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,31}")
MAX_USER_AGENT_LENGTH = 200


class BoardManager(Manager[Board]):
    noun = "board"

    def get(self, name: str, viewer: User | None) -> Board:
        """The one check of who may read a board."""
        if "/" in name:
            family, subject = admit_to_family(name, viewer)
            return self.found(Board(name, section=subject) if family.is_board else None)
        if name in PERMANENT_BOARDS:
            if role := PERMANENT_BOARDS[name]:
                signed_in(viewer).require(role)
            return Board(name)
        state = self.redis.hget(keys.event_boards(), name)
        return self.found(Board(name, state == "open") if state else None)

    def admit_listener(self, channel: str, viewer: User | None) -> None:
        """For any channel, a board or not."""
        if "/" in channel:
            admit_to_family(channel, viewer)
        elif channel != NEW_POSTS:
            self.get(channel, viewer)

    def readable_by(self, viewer: User | None) -> list[Board]:
        permanent = [
            Board(name)
            for name, role in PERMANENT_BOARDS.items()
            if not role or (viewer and viewer.has_role(role))
        ]
        events = sorted(self.redis.hgetall(keys.event_boards()).items())
        return permanent + [Board(name, state == "open") for name, state in events]

    def channels(self) -> Iterator[str]:
        """Every board that has messages. It scans all keys, so it is not for a request."""
        return (key.removeprefix(keys.board("")) for key in self.scan(keys.board))

    def set_open(self, admin: User, name: str, is_open: bool) -> Board:
        admin.require(Role.ADMIN)
        name = name.strip().lower()
        if name in PERMANENT_BOARDS:
            raise Invalid.of(name=_("The board %(name)s is permanent.") % {"name": name})
        if not EVENT_NAME.fullmatch(name):
            raise Invalid.of(name=_("A board's name has up to 32 ASCII letters, digits and -."))
        SET_OPEN(actor=admin.id, name=name, state="open" if is_open else "closed")
        return Board(name, is_open)


class MessageManager(Manager[Message]):
    noun = "message"

    def fetch(self, message_id: int) -> Message | None:
        record = self.redis.hgetall(keys.message(message_id))
        return Message.from_record(record) if record else None

    def get(self, message_id: int, viewer: User) -> Message:
        message = self.found(self.fetch(message_id))
        board = Board.objects.get(message.channel, viewer)
        return self.found(message if board.is_moderated_by(viewer) or not message.removed else None)

    def on(self, board: Board, after: int = 0) -> list[Message]:
        """Newest first."""
        messages = map(Message.from_record, READ(channel=board.name, after=after))
        return [message for message in messages if not message.removed]

    def post(
        self,
        author: User,
        channel: str,
        text: str,
        *,
        user_agent: str = "",
        is_bml: bool = False,
        idempotency_key: str = "",
    ) -> Message:
        board = Board.objects.get(channel, author)
        text = validated("text", clean_line, text, _("message"), settings.MAX_MESSAGE_LENGTH)
        references = markup.inspect(text, is_bml)
        if references.is_blank:
            raise Invalid.of(text=_("The message can't be empty, and this one would show nothing."))
        refuse_banned("text", references.links)
        mentioned = User.objects.find_many(references.names)
        record = POST(
            actor=author.id,
            channel=board.name,
            text=text,
            bml=is_bml,
            mentions=" ".join(user.username for user in mentioned),
            ua=clean_line(
                user_agent[:MAX_USER_AGENT_LENGTH], _("user agent"), MAX_USER_AGENT_LENGTH, False
            ),
            once=once(idempotency_key, author.id, "message", board.name),
        )
        return Message.from_record(record)

    def load(self, messages: Iterable[dict[str, Any]]) -> None:
        """Many messages at once, from trusted arguments of `load.lua`."""
        LOAD.many({"mentions": "", "ua": "", **message} for message in messages)


Board.objects = BoardManager()
Message.objects = MessageManager()
