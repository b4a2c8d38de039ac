from yolonews.core.manager import Manager
from yolonews.core.scripts import Script

from ..models import User
from . import keys
from .models import Karma

SETTLE = Script("accounts/karma/settle")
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
