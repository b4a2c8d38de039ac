from __future__ import annotations

from typing import ClassVar

from yolonews.core.caching import Topic
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script

from ..models import User
from . import keys


class Karma:
    """Votes collect as pending karma, which a daily job settles."""

    objects: ClassVar[KarmaManager]


SETTLE = Script("accounts/karma/settle", changes=[Topic.PEOPLE])
fsck.register("accounts/karma/fsck")
BATCH_SIZE = 500


class KarmaManager(Manager[Karma]):
    def pending(self, user: User) -> int:
        return int(self.redis.get(keys.pending_karma(user.id)) or 0)

    def settle(self) -> None:
        # A scan ends even while votes keep adding users, and meets all who were there before.
        cursor = None
        while cursor != 0:
            cursor, user_ids = self.redis.sscan(
                keys.users_with_pending_karma(), cursor or 0, count=BATCH_SIZE
            )
            SETTLE(users=user_ids)


Karma.objects = KarmaManager()
