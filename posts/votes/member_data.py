from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.caching import Topic
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register
from yolonews.core.store.scripts import Script

from ..lists.reader import vote_in
from . import keys

WITHDRAW = Script("posts/votes/withdraw", changes=[Topic.POSTS])


@register
class VoteData(MemberData):
    covers = (
        keys.ledger,
        keys.upvoted,
        keys.downvoted,
        keys.voted_comments,
        keys.open_vote,
        keys.post_upvotes,
        keys.post_downvotes,
        keys.comment_votes_for,
        keys.comment_votes_against,
    )
    exports = {"votes": object_list()}

    def votes(self, user_id: int) -> dict[str, int]:
        """By the id of the post or comment."""
        entries = self.redis.hscan_iter(keys.ledger(user_id), count=200)
        return {item_id: vote_in(entry) for item_id, entry in entries}

    def withdraw(self, user_id: int) -> None:
        for ids in self.in_batches(self.votes(user_id)):
            WITHDRAW(user=user_id, ids=ids)

    def export(self, user: User) -> Json:
        entries = self.redis.hscan_iter(keys.ledger(user.id), count=200)
        return {"votes": ({"id": int(id_), "value": vote_in(entry)} for id_, entry in entries)}

    def erase(self, account: ClosedAccount) -> None:
        if account.erase:
            self.withdraw(account.id)

    def purge(self, spammer: Spammer) -> None:
        self.withdraw(spammer.id)
