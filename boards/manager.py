import re
from collections.abc import Iterable
from typing import Any

from django.conf import settings

from accounts.entrances.access import signed_in
from accounts.models import Role, User
from yolonews.core.banned_domains import refuse_banned
from yolonews.core.errors import Invalid
from yolonews.core.manager import Manager, once
from yolonews.core.scripts import Script
from yolonews.core.validation import clean_line, validated

from . import keys, markup
from .access import admit_to_family
from .models import PERMANENT_BOARDS, Board, Message

POST = Script("boards/post")
READ = Script("boards/read")
SET_OPEN = Script("boards/set_open")

EVENT_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,31}")
MAX_USER_AGENT_LENGTH = 200


class BoardManager(Manager[Board]):
    noun = "board"

    def get(self, name: str, viewer: User | None) -> Board:
        """The one check of who may read a board."""
        if "/" in name:
            return self.found(Board(name) if admit_to_family(name, viewer).is_board else None)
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
        else:
            self.get(channel, viewer)

    def readable_by(self, viewer: User | None) -> list[Board]:
        permanent = [
            Board(name)
            for name, role in PERMANENT_BOARDS.items()
            if not role or (viewer and viewer.has_role(role))
        ]
        events = sorted(self.redis.hgetall(keys.event_boards()).items())
        return permanent + [Board(name, state == "open") for name, state in events]

    def set_open(self, admin: User, name: str, is_open: bool) -> Board:
        admin.require(Role.ADMIN)
        name = name.strip().lower()
        if name in PERMANENT_BOARDS:
            raise Invalid.of(name=f"The board {name} is permanent.")
        if not EVENT_NAME.fullmatch(name):
            raise Invalid.of(name="A board's name has up to 32 ASCII letters, digits and -.")
        SET_OPEN(actor=admin.id, name=name, state="open" if is_open else "closed")
        return Board(name, is_open)


class MessageManager(Manager[Message]):
    noun = "message"

    def fetch(self, message_id: int) -> Message | None:
        record = self.redis.hgetall(keys.message(message_id))
        return Message.from_record(record) if record else None

    def get(self, message_id: int, viewer: User) -> Message:
        message = self.found(self.fetch(message_id))
        Board.objects.get(message.channel, viewer)
        return self.found(message if viewer.is_staff or not message.removed else None)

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
        text = validated("text", clean_line, text, "message", settings.MAX_MESSAGE_LENGTH)
        references = markup.inspect(text, is_bml)
        if references.is_blank:
            raise Invalid.of(text="The message can't be empty, and this one would show nothing.")
        refuse_banned("text", references.links)
        mentioned = User.objects.find_many(references.names)
        record = POST(
            actor=author.id,
            channel=board.name,
            text=text,
            bml=is_bml,
            mentions=" ".join(user.username for user in mentioned),
            ua=clean_line(
                user_agent[:MAX_USER_AGENT_LENGTH], "user agent", MAX_USER_AGENT_LENGTH, False
            ),
            once=once(idempotency_key, author.id, "message", board.name),
        )
        return Message.from_record(record)

    def load(self, messages: Iterable[dict[str, Any]]) -> None:
        """Many messages at once, from trusted arguments of `post.lua`."""
        POST.many({"mentions": "", "ua": "", "quiet": True, **message} for message in messages)
