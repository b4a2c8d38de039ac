from collections.abc import Iterable
from typing import Any

from yolonews.core.manager import Manager
from yolonews.core.paging import FIRST_PAGE, Page, Window
from yolonews.core.scripts import Script

from ..models import User, id_of
from . import keys
from .models import Follow

SET = Script("accounts/follows/set")
SEVER = Script("accounts/follows/sever")
SUMMARY = Script("accounts/follows/summary")


class FollowManager(Manager[Follow]):
    def follow(self, follower: User, followee: User) -> None:
        SET(actor=follower.id, user=followee.id, follow=True)

    def unfollow(self, follower: User, followee: User) -> None:
        SET(actor=follower.id, user=followee.id, follow=False)

    def load(self, follows: Iterable[dict[str, Any]]) -> None:
        """Many follows at once, from trusted arguments of `set.lua`."""
        SET.many(follows)

    def sever(self, user: User) -> None:
        while SEVER(user=user.id):
            pass

    def summary(self, user: User, viewer: User | None) -> Follow:
        return Follow(*SUMMARY(user=user.id, viewer=id_of(viewer)))

    def followers(self, user: User, window: Window = FIRST_PAGE) -> Page[User]:
        return self._users(keys.followers(user.id), window)

    def following(self, user: User, window: Window = FIRST_PAGE) -> Page[User]:
        return self._users(keys.following(user.id), window)

    def _users(self, key: str, window: Window) -> Page[User]:
        ids = self.page_of_ids(key, window)
        return Page(User.objects.fetch_many(ids), ids.next)
