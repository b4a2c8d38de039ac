from collections.abc import Iterator

from boards import keys as board_keys
from yolonews.core.manager import Manager, batches
from yolonews.core.scripts import Script

from .. import keys
from ..comments import keys as comment_keys
from ..models import Kind
from ..votes import keys as vote_keys
from .models import Trace

WITHDRAW_VOTES = Script("posts/traces/withdraw_votes")
BATCH_SIZE = 25


class TraceManager(Manager[Trace]):
    def _members(self, sorted_set: str) -> Iterator[str]:
        return (member for member, _ in self.redis.zscan_iter(sorted_set, count=200))

    def items(self, user_id: int) -> Iterator[list[str]]:
        """Ids of the user's posts and comments in any state. One may come twice."""
        # The unlisted come last, so that what leaves the lists meanwhile is not missed.
        for index in (keys.user_posts, comment_keys.user_comments, keys.user_unlisted):
            yield from batches(self._members(index(user_id)), BATCH_SIZE)

    def channels(self) -> Iterator[str]:
        """Every board that has messages. It scans all keys, so it is not for a request."""
        for key in self.redis.scan_iter(board_keys.board("*"), count=2000):
            yield key.removeprefix(board_keys.board(""))

    def votes(self, user_id: int) -> Iterator[tuple[str, int]]:
        for item_id, entry in self.redis.hscan_iter(vote_keys.ledger(user_id), count=200):
            yield item_id, int(entry.split()[0])

    def withdraw_votes(self, user_id: int) -> None:
        for items in batches((item_id for item_id, _ in self.votes(user_id)), BATCH_SIZE):
            WITHDRAW_VOTES(user=user_id, items=items)
        for polls in batches(self._members(keys.kind_posts(Kind.POLL)), BATCH_SIZE):
            WITHDRAW_VOTES(user=user_id, polls=polls)
