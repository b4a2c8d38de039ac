from __future__ import annotations

from enum import StrEnum
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.outages import best_effort
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import clean_choice, validated

from ..models import User
from . import keys


class Subscription(StrEnum):
    NORMAL = "normal"  # replies and mentions
    SUBSCRIBED = "subscribed"
    SILENCED = "silenced"

    @classmethod
    def of(cls, subscribed_since: object, is_silenced: object) -> Subscription:
        if is_silenced:
            return cls.SILENCED
        return cls.NORMAL if subscribed_since is None else cls.SUBSCRIBED


class Dashboard:
    """The threads in which something waits for a user."""

    objects: ClassVar[DashboardManager]


MARK_READ = Script("accounts/dashboard/mark_read")
SUBSCRIBE = Script("accounts/dashboard/subscribe")
NOTIFY_SUBSCRIBERS = Script("accounts/dashboard/notify_subscribers")
fsck.register("accounts/dashboard/fsck")
BATCH_SIZE = 100


class DashboardManager(Manager[Dashboard]):
    def nodes(self, user: User) -> list[int]:
        return [int(node) for node in self.redis.smembers(keys.dashboard(user.id))]

    def mark_read(self, user: User, nodes: list[int], as_of: float | None = None) -> None:
        MARK_READ(user=user.id, nodes=nodes, as_of=as_of)

    def note_reading(self, user: User, node: int, as_of: float) -> None:
        """This is the most frequent write, so it runs a script only if the dashboard changes too."""
        with best_effort():
            _, is_on_dashboard = store.pipelined(
                (
                    "SET",
                    keys.reading(node, user.id),
                    f"{as_of:.4f}",
                    "EX",
                    settings.READING_LIFETIME,
                ),
                ("SISMEMBER", keys.dashboard(user.id), node),
            )
            if is_on_dashboard:
                self.mark_read(user, [node], as_of)

    def mark_all_read(self, user: User) -> None:
        self.mark_read(user, self.nodes(user))

    def forget(self, user: User, nodes: list[int]) -> None:
        with best_effort():
            self.redis.srem(keys.dashboard(user.id), *nodes)

    def subscription(self, user: User, node: int) -> Subscription:
        pipeline = self.pipeline().zscore(keys.subscribers(node), user.id)
        return Subscription.of(*pipeline.sismember(keys.silencers(node), user.id).execute())

    def subscribe(self, user: User, node: int, state: str) -> None:
        validated("state", clean_choice, state, _("state"), Subscription)
        SUBSCRIBE(actor=user.id, node=node, state=state)

    def notify_subscribers(
        self, node: int, author: User, written: float, comment_id: int | None = None
    ) -> None:
        cursor = None
        while cursor := NOTIFY_SUBSCRIBERS(
            node=node,
            author={"id": str(author.id), "username": author.username},
            written=written,
            comment=comment_id,
            cursor=cursor,
            count=BATCH_SIZE,
        ):
            pass


Dashboard.objects = DashboardManager()
