from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from yolonews.core.caching import Topic
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script

from ..models import User, id_of
from . import keys


@dataclass(frozen=True)
class Follow:
    """Where one user stands among followers, as a given reader sees it."""

    objects: ClassVar[FollowManager]

    follower_count: int
    following_count: int
    followed_by_me: bool


SET = Script("accounts/follows/set", changes=[Topic.PEOPLE])
SEVER = Script("accounts/follows/sever", changes=[Topic.PEOPLE])
SUMMARY = Script("accounts/follows/summary")
LOAD = Script("accounts/follows/load", changes=[Topic.PEOPLE])
fsck.register("accounts/follows/fsck")


class FollowManager(Manager[Follow]):
    def follow(self, follower: User, followee: User) -> None:
        SET(actor=follower.id, user=followee.id, follow=True)

    def unfollow(self, follower: User, followee: User) -> None:
        SET(actor=follower.id, user=followee.id, follow=False)

    def load(self, follows: Iterable[dict[str, Any]]) -> None:
        """Many follows at once, from trusted arguments of `load.lua`."""
        LOAD.many(follows)

    def sever(self, user: User) -> None:
        while SEVER(user=user.id):
            pass

    def summary(self, user: User, viewer: User | None) -> Follow:
        return Follow(*SUMMARY.ask(id_of(viewer), user=user.id))

    def followers(self, user: User, window: Window = FIRST_PAGE) -> Page[User]:
        return self._users(keys.followers(user.id), window)

    def following(self, user: User, window: Window = FIRST_PAGE) -> Page[User]:
        return self._users(keys.following(user.id), window)

    def _users(self, key: str, window: Window) -> Page[User]:
        ids = self.page_of_ids(key, window)
        return Page(User.objects.fetch_many(ids), ids.next)


Follow.objects = FollowManager()
