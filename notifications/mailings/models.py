from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

import orjson
from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import MAIL_TOPICS, User
from accounts.preferences import keys as preference_keys
from accounts.preferences.models import Preferences
from posts.comments import keys as comment_keys
from posts.comments.models import Comment
from posts.models import Post
from posts.sections.models import Section
from posts.sections.people import People
from yolonews.core import clock, languages
from yolonews.core.errors import NotFound
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import Window
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.markup.blocks import without_spoilers

from .. import keys
from ..conversations import keys as conversation_keys
from ..conversations.models import PrivateMessage
from ..inbox.models import Notification
from ..models import MAX_FOLDED, Inbox
from ..subscriptions.models import Subscription
from . import letters
from .tokens import token_for, tokens_in


class Mailing:
    """Mail that calls a member back: notifications and digests."""

    objects: ClassVar[MailingManager]


QUEUE_DIGESTS = Script("notifications/mailings/queue_digests")
TOPICS = {
    "reply": "replies",
    "mention": "mentions",
    "message": "messages",
    "moderation": "moderation",
}
BATCH_SIZE = 200
CANDIDATES = 100
MESSAGES_IN_A_MAIL = 10
ANSWERED_WITHIN = 30 * clock.DAY
SILENCE = "silence"  # a topic to unsubscribe from, with a post's id after it


def _thread_of(item: Post | Comment | PrivateMessage) -> tuple[str, list[str], str]:
    """The mail's name, those that it follows, and what a reply to it does."""
    if isinstance(item, PrivateMessage):
        return (
            f"message-{item.id}",
            [f"conversation-{item.conversation_id}"],
            f"m{item.conversation_id}",
        )
    if isinstance(item, Post):
        return f"post-{item.id}", [], f"p{item.id}"
    parent = [f"comment-{item.parent_id}"] if item.parent_id else []
    return f"comment-{item.id}", [f"post-{item.post_id}", *parent], f"c{item.id}"


def _mailed_key(member: User, conversation_id: int) -> str:
    return f"mailed:{member.id}:{conversation_id}"


def _silence_link(member: User, item: Post | Comment | PrivateMessage) -> str:
    if isinstance(item, PrivateMessage):
        return ""
    post_id = item.id if isinstance(item, Post) else item.post_id
    return str(settings.SITE_URL) + path_to("unsubscribe", token_for(member, f"{SILENCE}{post_id}"))


def as_mailed(item: Post | Comment | PrivateMessage) -> tuple[str, Markup]:
    """Its text and its HTML."""
    text = without_spoilers(item.text, _("Spoiler"))
    shown = item if text == item.text else replace(item, text=text)
    return text, Markup(markup.with_absolute_links(shown.html))


def _next_digest(member: User, due: float) -> float:
    """At the same time on the member's clock, however late this runs."""
    period = timedelta(days=7 if member.digest == "weekly" else 1)
    moment = datetime.fromtimestamp(due, ZoneInfo(member.locale.time_zone))
    while moment.timestamp() <= clock.now():
        moment += period
    return moment.timestamp()


class MailingManager(Manager[Mailing]):
    def send_notification(self, user_id: int, notification_id: int) -> None:
        """Unless it has been read or has gone, or they no longer want it."""
        member = User.objects.get(user_id)
        with languages.speaking(*member.locale):
            note = Notification.objects.fetch(member, notification_id)
            if not (note and note.item and member.notice_email) or note.read:
                return
            if (topic := TOPICS[note.kind]) not in member.mail or (
                member.is_banned and topic != "moderation"
            ):
                return
            if note.kind == "reply" and self._follows_unread_reply(member, note):
                return
            items = [note.item]
            if isinstance(note.item, PrivateMessage) and note.count > 1:
                items = [*PrivateMessage.objects.fetch_many(note.item_ids[-MESSAGES_IN_A_MAIL:])]
            name, follows, answers = _thread_of(items[-1])
            if isinstance(last := items[-1], PrivateMessage):
                cache.set(_mailed_key(member, last.conversation_id), last.id, ANSWERED_WITHIN)
            is_short = note.item.size < settings.MAX_COMMENT_LENGTH * 4
            texts, pages = zip(*map(as_mailed, items), strict=True)
            letters.send(
                member,
                topic,
                note.title,
                "notification",
                name,
                follows,
                answers,
                note=note,
                silence=_silence_link(member, note.item),
                text="\n\n".join(texts) if is_short else note.excerpt,
                html=Markup().join(pages) if is_short else note.excerpt,
            )

    def _follows_unread_reply(self, member: User, note: Notification) -> bool:
        """Someone who hasn't come to read one reply in a thread needs no mail about the next."""
        thread = self.redis.zscore(keys.unread(member.id), note.id) or 0
        earlier = [
            n
            for n in self.redis.zrangebyscore(keys.unread(member.id), thread, thread)
            if int(n) < note.id
        ]
        stored = self.redis.hmget(keys.notifications(member.id), earlier) if earlier else ()
        return any(orjson.loads(each)["kind"] == "reply" for each in stored if each)

    def note_answered(self, member: User, conversation_id: int) -> None:
        """Marks as read those of its messages that were mailed to them."""
        last_id = cache.get(_mailed_key(member, conversation_id), 0)
        messages = conversation_keys.conversation_messages(conversation_id)
        ids = self.redis.zrevrangebyscore(messages, last_id, 0, 0, MAX_FOLDED)
        Inbox.objects.note_messages_shown(member, conversation_id, map(int, ids))

    def queue_digests(self) -> None:
        while due := self.redis.zrangebyscore(
            preference_keys.digests_due(), "-inf", clock.now(), 0, BATCH_SIZE, withscores=True
        ):
            members = {
                str(user.id): user for user in User.objects.fetch_many(i for i, _time in due)
            }
            QUEUE_DIGESTS(
                digests=[
                    {"user": user_id, "due": time, "next": _next_digest(members[user_id], time)}
                    for user_id, time in due
                ]
            )

    def unread_best(self, member: User, period: str) -> list[Post]:
        """The sections that they follow come first."""
        directory, wanted = Section.objects.directory(), Window(limit=CANDIDATES)
        followed = (
            s
            for s in map(directory.get, People.objects.followed_ids(member))
            if s and s.admits(member)
        )
        few = Window(limit=settings.DIGEST_SIZE)
        theirs = [
            post for section in followed for post in Post.objects.best(period, member, few, section)
        ]
        theirs.sort(key=lambda post: -post.score)
        best = list(
            {
                post.id: post for post in (*theirs, *Post.objects.best(period, member, wanted))
            }.values()
        )
        readings = (
            self.redis.mget([comment_keys.reading(p.id, member.id) for p in best]) if best else []
        )
        unread = (
            p
            for p, read in zip(best, readings, strict=True)
            if not (read or p.my_vote or p.is_by(member))
        )
        return list(unread)[: settings.DIGEST_SIZE]

    def send_digest(self, user_id: int, due: int) -> None:
        member = User.objects.get(user_id)
        if member.digest == "off" or member.is_banned or not member.notice_email:
            return
        is_weekly = member.digest == "weekly"
        if posts := self.unread_best(member, "week" if is_weekly else "day"):
            with languages.speaking(*member.locale):
                subject = _("Best of the week") if is_weekly else _("Best of the day")
                letters.send(
                    member, "digest", subject, "digest", f"digest-{member.id}-{due}", posts=posts
                )

    def subscriber(self, token: str) -> tuple[User, str]:
        """Who a link to unsubscribe is for, and from what."""
        for member, topic in tokens_in(token):
            if topic in (*MAIL_TOPICS, "digest") or topic.startswith(SILENCE):
                return member, topic
        raise NotFound(
            _("This link is wrong, or was for an address that the account no longer has.")
        )

    def unsubscribe(self, token: str) -> None:
        member, topic = self.subscriber(token)
        if topic.startswith(SILENCE):
            Subscription.objects.set(member, int(topic.removeprefix(SILENCE)), "silenced")
        elif topic == "digest":
            Preferences.objects.update(member, digest="off")
        else:
            Preferences.objects.update(member, **{f"mail_{topic}": False})  # type: ignore[arg-type]


Mailing.objects = MailingManager()
