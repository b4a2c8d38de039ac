from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import User
from accounts.writing import clean_writing
from posts.comments import sealed
from yolonews.core import budget, clock
from yolonews.core.errors import Invalid, NotFound
from yolonews.core.http import number_in, throttles
from yolonews.core.http.paths import path_to
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, once
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.validation import Validation, clean_line, shortened, validated
from yolonews.core.text.writing import Writing

from ..models import Inbox
from . import keys
from .wording import ACTIONS

EXCERPT_LENGTH = 300
ITEM_ROUTES = {"post": "post_by_id", "comment": "comment"}


@dataclass(frozen=True)
class Conversation:
    """As one reader sees it."""

    objects: ClassVar[ConversationManager]

    id: int
    subject: str
    member_ids: tuple[int, ...]
    members: tuple[str, ...]
    with_staff: bool
    closed: bool
    unread: bool
    last_time: str  # as stored, for a form to say which state it showed
    item_kind: str
    item_id: int
    item_excerpt: str
    seen_as_staff: bool  # a moderator whom it concerns reads it as any member would
    reader_id: int = 0

    @classmethod
    def from_record(cls, record: Record, viewer: User) -> Conversation:
        member_ids = tuple(map(int, record["members"].split()))
        as_staff = "withStaff" in record and viewer.may_moderate() and viewer.id not in member_ids
        as_staff = as_staff and "isOutOfSight" not in record
        kind, _space, item_id = record.get("item", "").partition(" ")
        return cls(
            id=int(record["id"]),
            subject=record["subject"]
            or (_("A moderation matter") if "withStaff" in record else _("No subject")),
            member_ids=member_ids,
            members=tuple(record["names"]),
            with_staff="withStaff" in record,
            closed="closed" in record,
            unread="awaitsStaff" in record if as_staff else bool(record["unread"]),
            last_time=record["lastTime"],
            item_kind=kind,
            item_id=number_in(item_id),
            item_excerpt=shortened(sealed.text_of(record.get("words", "")), EXCERPT_LENGTH),
            seen_as_staff=as_staff,
            reader_id=viewer.id,
        )

    @property
    def path(self) -> str:
        return path_to("conversation", self.id)

    @property
    def item_path(self) -> str:
        return (
            path_to(ITEM_ROUTES[self.item_kind], self.item_id)
            if self.item_kind in ITEM_ROUTES
            else ""
        )

    @property
    def time(self) -> float:
        return float(self.last_time)

    @property
    def updated_at(self) -> datetime:
        return clock.as_datetime(self.time)


@dataclass(frozen=True)
class PrivateMessage:
    objects: ClassVar[PrivateMessageManager]

    id: int
    conversation_id: int
    user_id: int
    author: str | None  # None where the reader may know only that it was the moderators
    text: str
    mentions: tuple[str, ...]
    time: float
    as_staff: bool
    removed: bool
    deleted: bool
    event: str
    reason: str
    hidden_from: int = 0  # the member who had deleted it before it was imported

    @classmethod
    def from_record(cls, record: Record) -> PrivateMessage:
        is_gone = "removed" in record or "deleted" in record
        return cls(
            id=int(record["id"]),
            conversation_id=int(record["conversationId"]),
            user_id=int(record["userId"]),
            author=record.get("author"),
            text="" if is_gone else record["text"],
            mentions=tuple(record["mentions"].split()),
            time=float(record["createdTime"]),
            as_staff="asStaff" in record,
            removed="removed" in record,
            deleted=is_gone,
            event=record.get("event", ""),
            reason=record.get("reason", ""),
            hidden_from=int(record.get("hiddenFrom", 0)),
        )

    @cached_property
    def html(self) -> Markup:
        """It is kept in no shared cache, and the image proxy, which staff can browse, never hears of it."""
        html = markup.with_images_as_links(markup.render_uncached(self.text, self.mentions))
        budget.spend(len(self.text) + len(html))
        return markup.with_own_footnotes(html, self.id)

    @property
    def size(self) -> int:
        return len(self.text) + len(self.html)

    @property
    def action(self) -> str:
        return str(ACTIONS.get(self.event, ""))

    @property
    def path(self) -> str:
        return f"{path_to('conversation', self.conversation_id, at=self.id)}#m{self.id}"

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


READ = Script("notifications/conversations/read")
SEND = Script("notifications/conversations/send")
SET_CLOSED = Script("notifications/conversations/set_closed")
fsck.register("notifications/conversations/fsck")


def _clean_text(text: str) -> Writing:
    return clean_writing(text, _("message"), settings.MAX_COMMENT_LENGTH)


def _throttle(sender: User, is_to_staff: bool) -> None:
    if is_to_staff and any(sanction.kind != "plonk" for sanction in sender.sanctions):
        throttles.spend("APPEAL_RATE", _("Too many messages to staff."), sender.id)
    throttles.spend("PRIVATE_MESSAGE_RATE", _("Too many messages."), sender.id)


class ConversationManager(Manager[Conversation]):
    noun = "conversation"

    def fetch_many(self, ids: Iterable[int], viewer: User) -> list[Conversation]:
        """The one check of who may read a conversation."""
        records = READ(ids=list(ids), viewer=viewer.id)
        found = (
            Conversation.from_record(r, viewer)
            for r in records
            if r.get("hiddenFrom") != str(viewer.id)
        )
        return [each for each in found if viewer.id in each.member_ids or each.seen_as_staff]

    def get(self, conversation_id: int, viewer: User) -> Conversation:
        return self.found(next(iter(self.fetch_many([conversation_id], viewer)), None))

    def _page(self, key: str, viewer: User, window: Window) -> Page[Conversation]:
        ids = self.page_of_ids(key, window)
        return Page(self.fetch_many(ids, viewer), ids.next)

    def of(self, member: User, window: Window = FIRST_PAGE) -> Page[Conversation]:
        return self._page(keys.user_conversations(member.id), member, window)

    def with_staff(
        self, moderator: User, closed: bool = False, window: Window = FIRST_PAGE
    ) -> Page[Conversation]:
        moderator.require_moderator()
        return self._page(
            keys.staff_conversations("closed" if closed else "open"), moderator, window
        )

    def count_waiting(self, moderator: User) -> int:
        ids = self.redis.zrange(keys.staff_conversations("waiting"), 0, -1)
        return len(self.fetch_many(map(int, ids), moderator)) if ids else 0

    def waiting(self, moderator: User, window: Window = FIRST_PAGE) -> Page[Conversation]:
        """Those in which a member wrote last."""
        moderator.require_moderator()
        return self._page(keys.staff_conversations("waiting"), moderator, window)

    def start(
        self,
        sender: User,
        subject: str,
        text: str,
        to: str = "",
        to_staff: bool = False,
        as_staff: bool = False,
        item: str = "",
        *,
        idempotency_key: str = "",
    ) -> Conversation:
        """With `as_staff`, it is a warning from the moderators, which can be about an `item` such as `post 7`."""
        if as_staff:
            sender.require_moderator()
        if bool(to.strip()) == to_staff or (to_staff and as_staff):
            raise Invalid.of(to=_("Write either to one member, or to staff."))
        with Validation() as check:
            subject = check("subject", clean_line, subject, _("subject"), settings.MAX_TITLE_LENGTH)
            writing = check("text", _clean_text, text)
        writing.refuse_banned_links("text")
        recipient = None if to_staff else self._recipient(sender, to)
        _throttle(sender, to_staff)
        if not as_staff:
            throttles.spend("CONVERSATION_RATE", _("Too many new conversations."), sender.id)
        message_id = SEND(
            actor=sender.id,
            writing=writing.as_argument(),
            subject=subject,
            to=recipient and recipient.id,
            as_staff=as_staff,
            item=_checked_item(item) if as_staff and item else None,
            once=once(idempotency_key, sender.id, "conversation"),
        )
        return self.get(
            int(self.redis.hget(keys.private_message(message_id), "conversationId")), sender
        )

    def _recipient(self, sender: User, name: str) -> User:
        try:
            recipient = User.objects.named(name.strip().removeprefix("@"))
        except NotFound:
            raise Invalid.of(
                to=_("Nobody here is called %(name)s.") % {"name": name[:40]}
            ) from None
        if recipient.id == sender.id:
            raise Invalid.of(to=_("You can't write to yourself."))
        return recipient

    def set_closed(
        self, moderator: User, conversation_id: int, closed: bool, seen: str = ""
    ) -> None:
        moderator.require_moderator()
        conversation = self.get(conversation_id, moderator)
        self.found(conversation if conversation.seen_as_staff else None)
        SET_CLOSED(actor=moderator.id, id=conversation.id, closed=closed, seen=seen or None)


def _checked_item(item: str) -> str:
    kind, _space, item_id = item.partition(" ")
    if kind not in ITEM_ROUTES or not number_in(item_id):
        raise Invalid.of(item=_("There is no such item."))
    return f"{kind} {number_in(item_id)}"


class PrivateMessageManager(Manager[PrivateMessage]):
    noun = "private"

    def fetch_many(self, ids: Iterable[int | str], for_staff: bool = False) -> list[PrivateMessage]:
        """Without checking who may read them."""
        messages = list(
            map(PrivateMessage.from_record, self.read_hashes(map(keys.private_message, ids)))
        )
        names = {u.id: u.username for u in User.objects.fetch_many({m.user_id for m in messages})}
        return [
            m if m.as_staff and not for_staff else replace(m, author=names[m.user_id])
            for m in messages
        ]

    def get(self, message_id: int, viewer: User) -> PrivateMessage:
        message = self.found(next(iter(self.fetch_many([message_id])), None))
        may_read = Conversation.objects.fetch_many([message.conversation_id], viewer)
        return self.found(message if may_read and message.hidden_from != viewer.id else None)

    def of(self, conversation: Conversation, window: Window = FIRST_PAGE) -> Page[PrivateMessage]:
        """Oldest first."""
        key, start = keys.conversation_messages(conversation.id), offset_of(window.cursor)
        ids = self.redis.zrange(key, start, start + window.limit)
        messages = self.fetch_many(ids[: window.limit], conversation.seen_as_staff)
        shown = [
            m for m in messages if not m.hidden_from or m.hidden_from != conversation.reader_id
        ]
        return Page(shown, str(start + window.limit) if len(ids) > window.limit else None)

    def position_of(self, conversation: Conversation, message_id: int) -> int:
        """How many come before it; without one, before the last."""
        key = keys.conversation_messages(conversation.id)
        rank = self.redis.zrank(key, message_id)
        return int(max(self.redis.zcard(key) - 1, 0) if rank is None else rank)

    def note_shown(
        self, viewer: User, conversation: Conversation, shown: Iterable[PrivateMessage]
    ) -> int | None:
        """Marks them as read, and gives how many notifications are left if that has changed."""
        if not conversation.unread or conversation.seen_as_staff:
            return None
        return Inbox.objects.note_messages_shown(
            viewer, conversation.id, (message.id for message in shown)
        )

    def send(
        self, sender: User, conversation_id: int, text: str, *, idempotency_key: str = ""
    ) -> PrivateMessage:
        conversation = Conversation.objects.get(conversation_id, sender)
        writing = validated("text", _clean_text, text)
        writing.refuse_banned_links("text")
        _throttle(sender, conversation.with_staff and not conversation.seen_as_staff)
        message_id = SEND(
            actor=sender.id,
            conversation=conversation.id,
            writing=writing.as_argument(),
            once=once(idempotency_key, sender.id, "private", conversation.id),
        )
        return self.fetch_many([message_id], conversation.seen_as_staff)[0]


Conversation.objects = ConversationManager()
PrivateMessage.objects = PrivateMessageManager()
