from posts.newsroom import keys as newsroom_keys
from yolonews.core.member_data import MemberData, Renamed, register
from yolonews.core.store.scripts import Script

from . import keys

RENAME = Script("moderation/review/rename")


@register
class ReviewData(MemberData):
    left_alone = dict.fromkeys(
        (keys.reviewers, keys.review_count, keys.daily_review_count), "Staff's acts stay on record."
    )

    def rename(self, account: Renamed) -> None:
        if not self.redis.exists(keys.review_count(account.former_name)):
            return
        for key in (keys.reviewers, newsroom_keys.votes_for, newsroom_keys.votes_against):
            for sets in self.in_batches(self.scan(key)):
                RENAME(account=account._asdict(), sets=sets, days=[])
        RENAME(account=account._asdict(), sets=[], days=list(range(367)))
