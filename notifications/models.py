"""Keeps track of what is unread, by ids alone. `inbox` adds the words, and shows it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from accounts.models import User
from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.outages import best_effort
from yolonews.core.store.paging import Page, Window
from yolonews.core.store.scripts import Script

from . import keys
from .dashboard import keys as dashboard_keys


class Inbox:
    objects: ClassVar[InboxManager]


READ = Script("notifications/read")
MARK_READ = Script("notifications/mark_read")
REVIEW = Script("notifications/review")
FROM_DASHBOARD = Script("notifications/from_dashboard")
fsck.register("notifications/fsck")
BATCH_SIZE = 40
MAX_FOLDED = 100


class InboxManager(Manager[Inbox]):
    def records(
        self, user: User, window: Window, only_unread: bool = False
    ) -> Page[dict[str, Any]]:
        found = READ(
            user=user.id, cursor=window.cursor, count=window.limit, only_unread=only_unread
        )
        if found.get("is_outdated"):  # a worker has yet to get to it, and the count must agree now
            with best_effort():
                REVIEW(users=[user.id])
        return Page(list(found["notes"]), found.get("next"))

    def record(self, user: User, notification_id: int) -> dict[str, Any] | None:
        return next(iter(READ(user=user.id, id=notification_id)["notes"]), None)

    def unread_count(self, user: User) -> int:
        return int(self.redis.zcard(keys.unread(user.id)))

    def unread_question(self, user_id: int, post_id: int) -> store.Command:
        """To send along with the caller's own reads, so that `note_shown` is called only if it must be."""
        return ("ZCOUNT", keys.unread(user_id), post_id, post_id)

    def _note_shown(self, user: User, shown: Iterable[int], **where: object) -> int | None:
        with best_effort():
            return int(MARK_READ(user=user.id, shown=list(shown), **where))
        return None

    def note_shown(
        self, user: User, post_id: int, comment_ids: Iterable[int], with_post: bool = False
    ) -> int | None:
        """Gives how many are still unread."""
        return self._note_shown(user, comment_ids, posts=[post_id], with_post=with_post)

    def note_messages_shown(
        self, user: User, conversation_id: int, ids: Iterable[int]
    ) -> int | None:
        return self._note_shown(user, ids, conversation=conversation_id)

    def mark_read(self, user: User, notification_id: int) -> None:
        MARK_READ(user=user.id, id=notification_id)

    def mark_threads_read(self, user: User, post_ids: list[int]) -> None:
        MARK_READ(user=user.id, posts=post_ids)

    def mark_all_read(self, user: User, up_to: int | None = None) -> None:
        MARK_READ(user=user.id, all=True, up_to=up_to)

    def review_thread(self, thread: int) -> None:
        for paused in batches(self.redis.sscan_iter(keys.paused_notifications(thread)), BATCH_SIZE):
            REVIEW(paused=paused, thread=thread)
        for users in batches(self.redis.sscan_iter(keys.awaiting(thread)), BATCH_SIZE):
            REVIEW(users=users, thread=thread)

    def fill_from_dashboards(self) -> None:
        for key in self.scan(dashboard_keys.dashboard):
            for posts in batches(sorted(self.redis.smembers(key), key=int), 5):
                FROM_DASHBOARD(user=key.rpartition("/")[2], posts=posts)


Inbox.objects = InboxManager()
