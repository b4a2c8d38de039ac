from boards.models import Board
from posts import keys as post_keys
from posts.comments import keys as comment_keys
from yolonews.core.caching import Topic
from yolonews.core.member_data import MemberData, Spammer, register
from yolonews.core.store.scripts import Script

PURGE = Script("moderation/content/purge", changes=[Topic.POSTS])


@register
class ContentData(MemberData):
    def purge(self, spammer: Spammer) -> None:
        # The unlisted come last, so that what leaves the lists meanwhile is not missed.
        indexes = (post_keys.user_posts, comment_keys.user_comments, post_keys.user_unlisted)
        for ids in self.ids_in(*(index(spammer.id) for index in indexes)):
            PURGE(user=spammer.id, items=ids)
        for channel in Board.objects.channels():
            PURGE(user=spammer.id, channel=channel)
