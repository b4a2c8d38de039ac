"""Keeps track of what is unread. `posts/inbox` shows it, since `accounts` can't import what it is about."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.outages import best_effort
from yolonews.core.store.paging import Page, Window
from yolonews.core.store.scripts import Script

from ..dashboard import keys as dashboard_keys
from ..models import User
from . import keys


class Inbox:
    objects: ClassVar[InboxManager]


READ = Script("accounts/inbox/read")
MARK_READ = Script("accounts/inbox/mark_read")
REVIEW = Script("accounts/inbox/review")
FROM_DASHBOARD = Script("accounts/inbox/from_dashboard")
fsck.register("accounts/inbox/fsck")
BATCH_SIZE = 40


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

    def unread_question(self, user: User, place: int) -> store.Command:
        """To send along with the caller's own reads, so that `note_shown` is called only if it must be."""
        return ("ZCOUNT", keys.unread(user.id), place, place)

    def note_shown(
        self, user: User, place: int, shown: Iterable[int], with_post: bool = False
    ) -> int | None:
        """Gives how many are still unread."""
        with best_effort():
            return int(MARK_READ(user=user.id, place=place, shown=list(shown), with_post=with_post))
        return None

    def mark_read(self, user: User, notification_id: int) -> None:
        MARK_READ(user=user.id, id=notification_id)

    def mark_places_read(self, user: User, places: list[int]) -> None:
        MARK_READ(user=user.id, places=places)

    def mark_all_read(self, user: User, up_to: int | None = None) -> None:
        MARK_READ(user=user.id, all=True, up_to=up_to)

    def review_place(self, place: int) -> None:
        for users in batches(self.redis.sscan_iter(keys.awaiting(place)), BATCH_SIZE):
            REVIEW(users=users, place=place)

    def fill_from_dashboards(self) -> None:
        for key in self.scan(dashboard_keys.dashboard):
            for nodes in batches(sorted(self.redis.smembers(key), key=int), 5):
                FROM_DASHBOARD(user=key.rpartition("/")[2], nodes=nodes)


Inbox.objects = InboxManager()
