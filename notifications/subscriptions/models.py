from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import User
from posts.comments import keys as comment_keys
from posts.comments import sealed
from posts.models import Post
from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import clean_choice, validated

from . import keys


class Following(StrEnum):
    NORMAL = "normal"  # replies and mentions
    SUBSCRIBED = "subscribed"
    SILENCED = "silenced"


class Subscription:
    """How a member follows a thread. Posts that are merged are one thread."""

    objects: ClassVar[SubscriptionManager]


SET = Script("notifications/subscriptions/set")
NOTIFY = Script("notifications/subscriptions/notify")
fsck.register("notifications/subscriptions/fsck")
BATCH_SIZE = 100


def _posts_with(post_id: int) -> tuple[int, ...]:
    [post] = Post.objects.fetch_many([post_id])
    [main] = Post.objects.fetch_many([post.merged_into]) if post.merged_into else [post]
    return (main.id, *main.merged_ids)


class SubscriptionManager(Manager[Subscription]):
    def questions(self, user_id: int, post_id: int) -> list[store.Command]:
        return [
            ("SISMEMBER", keys.silencers(post_id), user_id),
            ("ZSCORE", keys.subscribers(post_id), user_id),
        ]

    def of(self, silenced: Sequence[object], subscribed: Sequence[object]) -> Following:
        """From the replies to `questions` for each of a thread's posts, the main one first."""
        for is_silenced, since in zip(silenced, subscribed, strict=True):
            if is_silenced or since is not None:
                return Following.SILENCED if is_silenced else Following.SUBSCRIBED
        return Following.NORMAL

    def get(self, user: User, post_id: int) -> Following:
        asked = (each for id_ in _posts_with(post_id) for each in self.questions(user.id, id_))
        replies = store.pipelined(*asked)
        return self.of(replies[::2], replies[1::2])

    def set(self, user: User, post_id: int, state: str) -> None:
        validated("state", clean_choice, state, _("state"), Following)
        SET(actor=user.id, post=post_id, state=state)

    def notify(self, comment_id: int) -> None:
        """Each subscriber's right to read it is checked as they are told."""
        own_id = next((comment["postId"] for comment in sealed.stored([comment_id])), "")
        is_shown = own_id and self.redis.zscore(comment_keys.post_comments(own_id), comment_id)
        for post_id in _posts_with(int(own_id)) if is_shown else ():
            cursor = None
            while cursor := NOTIFY(
                post=post_id, comment=comment_id, cursor=cursor, count=BATCH_SIZE
            ):
                pass


Subscription.objects = SubscriptionManager()
