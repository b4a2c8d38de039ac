from yolonews.core.caching import Topic
from yolonews.core.member_data import MemberData, register
from yolonews.core.store.scripts import Script

from .. import keys as post_keys
from ..comments import keys as comment_keys
from . import keys

MARK_BOT = Script("posts/holding/mark_bot", changes=[Topic.POSTS])


@register
class HeldData(MemberData):
    """What is held is exported, erased and purged with the member's other posts and comments."""

    covers = (keys.held_comments,)

    def label_if_bot(self, user_id: int) -> None:
        indexes = (post_keys.user_posts, comment_keys.user_comments, post_keys.user_unlisted)
        for ids in self.ids_in(*(index(user_id) for index in indexes)):
            MARK_BOT(user=user_id, ids=ids)
