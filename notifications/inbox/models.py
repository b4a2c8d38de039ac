"""Notifications with their words, which are read when they are shown, and so are never out of date."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from posts.sections.models import Section
from yolonews.core import clock
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager, Record
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.text import formats, markup

from ..conversations.models import Conversation, PrivateMessage
from ..conversations.wording import ACTIONS
from ..models import MAX_FOLDED, Inbox
from .wording import HEADINGS

KINDS = (
    "reply",
    "mention",
    "comment",
    "message",
    "moderation",
    "invitation",
    "article",
    "poll",
    "bounce",
    "section",
)
EXCERPT_LENGTH = 240


@dataclass(frozen=True)
class Notification:
    objects: ClassVar[NotificationManager]

    id: int
    kind: str
    time: float
    read: bool
    count: int  # of the comments or messages that are folded into it
    item_ids: tuple[int, ...]
    event: str
    reason: str
    actor: str | None = None
    title: str = ""  # of the post or conversation
    path: str = ""
    post_id: int | None = None
    comment_id: int | None = None
    conversation_id: int | None = None
    item: Post | Comment | PrivateMessage | None = (
        None  # whose words it shows; of several, the first
    )

    @property
    def heading(self) -> str:
        if self.event in ACTIONS:
            return str(ACTIONS[self.event])
        if self.count > 1 and self.kind == "comment":
            many = ngettext("%(num)s new comment", "%(num)s new comments", self.count)
        elif self.count > 1:
            many = ngettext(
                "%(name)s sent you %(num)s message.",
                "%(name)s sent you %(num)s messages.",
                self.count,
            )
        elif self.kind == "comment" and not self.actor:
            return _("There is something new.")
        else:
            return str(HEADINGS[self.event or self.kind] % {"name": self.actor})
        return many % {
            "num": formats.number(self.count) + "+" * (self.count >= MAX_FOLDED),
            "name": self.actor,
        }

    @property
    def excerpt(self) -> str:
        words = markup.summary(self.item.html, EXCERPT_LENGTH) if self.item else ""
        reason = self.reason and _("Reason: %(reason)s") % {"reason": self.reason}
        return " — ".join(filter(None, (reason, words)))

    @property
    def comment(self) -> Comment | None:
        """The one that can be answered and voted on from the inbox."""
        return self.item if isinstance(self.item, Comment) and self.count == 1 else None

    def without_messages(self) -> Notification:
        """For a token that lacks the scope to read them."""
        return replace(self, item=None, title="") if self.conversation_id else self

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


def _about_post(
    plain: Notification, post: Post, reader: User, comment: Comment | None
) -> Notification:
    if comment:
        plain = replace(
            plain,
            actor=comment.author,
            comment_id=comment.id,
            path=comment.path_in_thread,
            item=comment,
        )
    elif plain.kind == "mention":
        plain = replace(plain, item=post)
    path = post.workshop_path if post.has_workshop and not post.is_published else post.path
    # An invitation outlasts the right to read a draft, and the title may have changed since.
    if not post.is_visible_to(reader):
        return replace(plain, post_id=post.id, path=path_to("post_by_id", post.id))
    return replace(plain, post_id=post.id, title=post.shown_title, path=plain.path or path)


def _about_message(
    plain: Notification, conversation: Conversation, message: PrivateMessage
) -> Notification:
    return replace(
        plain,
        actor=message.author,
        event=message.event,
        reason=message.reason,
        title=conversation.item_excerpt[:80]
        if message.event and conversation.item_excerpt
        else conversation.subject,
        path=message.path,
        conversation_id=conversation.id,
        post_id=conversation.item_id if conversation.item_kind == "post" else None,
        comment_id=conversation.item_id if conversation.item_kind == "comment" else None,
        item=message,
    )


def _with_words(records: list[Record], reader: User) -> list[Notification]:
    def by_id(fetch: Any, ids: set[Any], *more: object) -> dict[int, Any]:
        return {each.id: each for each in fetch(sorted(map(int, ids)), *more)} if ids else {}

    talks, threads = ([r for r in records if field in r] for field in ("conversation", "post"))
    posts = by_id(Post.objects.fetch_many, {r["post"] for r in threads})
    comments = by_id(
        Comment.objects.fetch_many, {r["items"][0] for r in threads if "items" in r}, reader
    )
    conversations = by_id(
        Conversation.objects.fetch_many, {r["conversation"] for r in talks}, reader
    )
    messages = by_id(PrivateMessage.objects.fetch_many, {r["items"][0] for r in talks})

    def one(record: Record) -> Notification:
        items = list(map(int, record.get("items", ())))
        plain = Notification(
            record["id"], record["kind"], record["time"], record["read"], len(items) or 1, tuple(items),
            record.get("event", ""), record.get("reason", ""), record.get("actor_name"),
        )  # fmt: skip
        if "conversation" in record:
            return _about_message(
                plain, conversations[int(record["conversation"])], messages[items[0]]
            )
        if "post" in record:
            return _about_post(
                plain, posts[int(record["post"])], reader, comments[items[0]] if items else None
            )
        if section := Section.objects.of_record(record):
            return replace(plain, title=section.shown_title, path=section.path)
        return replace(plain, path=path_to("notification_settings"))

    return list(map(one, records))


class NotificationManager(Manager[Notification]):
    noun = "notification"

    def of(
        self, reader: User, window: Window = FIRST_PAGE, only_unread: bool = False
    ) -> Page[Notification]:
        records = Inbox.objects.records(reader, window, only_unread)
        return Page(_with_words(list(records), reader), records.next)

    def fetch(self, reader: User, notification_id: int) -> Notification | None:
        record = Inbox.objects.record(reader, notification_id)
        return _with_words([record], reader)[0] if record else None


Notification.objects = NotificationManager()
