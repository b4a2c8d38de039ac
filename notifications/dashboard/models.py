from __future__ import annotations

from typing import ClassVar

from accounts.models import User
from posts.models import Post
from posts.visibility import admits
from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.outages import best_effort
from yolonews.core.store.paging import Page, Window, page_of_list
from yolonews.core.store.scripts import Script

from ..models import Inbox
from . import keys


class Dashboard:
    """The threads in which something waits for a user."""

    objects: ClassVar[DashboardManager]


MARK_READ = Script("notifications/dashboard/mark_read")
fsck.register("notifications/dashboard/fsck")


class DashboardManager(Manager[Dashboard]):
    def post_ids(self, user: User) -> list[int]:
        return list(map(int, self.redis.smembers(keys.dashboard(user.id))))

    def count(self, user: User) -> int:
        return int(self.redis.scard(keys.dashboard(user.id)))

    def question(self, user_id: int, post_id: int) -> store.Command:
        return ("SISMEMBER", keys.dashboard(user_id), post_id)

    def posts(self, user: User, window: Window) -> Page[Post]:
        """One that is only held keeps its place, for when it comes back."""
        ids = page_of_list(sorted(self.post_ids(user), reverse=True), window)
        posts = Post.objects.fetch_many(ids, user)
        if gone := [post.id for post in posts if post.is_gone or not admits(post.section, user)]:
            with best_effort():
                self.redis.srem(keys.dashboard(user.id), *gone)
        return Page(
            [post for post in posts if post.is_shown and post.is_visible_to(user)], ids.next
        )

    def mark_read(self, user: User, post_ids: list[int], as_of: float | None = None) -> None:
        MARK_READ(user=user.id, posts=post_ids, as_of=as_of)

    def mark_read_with_notifications(self, user: User, post_ids: list[int]) -> None:
        self.mark_read(user, post_ids)
        Inbox.objects.mark_threads_read(user, post_ids)


Dashboard.objects = DashboardManager()
