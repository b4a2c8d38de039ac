from collections.abc import Iterator

from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.caching import Topic
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Renamed, register
from yolonews.core.store.scripts import Script

from . import keys
from .comments import keys as comment_keys
from .models import Kind, Post
from .polls import keys as poll_keys

RENAME = Script("posts/rename", changes=[Topic.POSTS])
ERASE = Script("posts/erase", changes=[Topic.POSTS])

ITEM_FIELDS = ("id", "text", "score", "created_at", "deleted_by_author", "removed")
POST_FIELDS = (*ITEM_FIELDS, "kind", "state", "title", "url", "tags")


@register
class PostData(MemberData):
    covers = (keys.post, keys.user_posts, keys.user_unlisted)
    left_alone = {keys.submitted_recently: "It expires within minutes."}
    exports = {"posts": object_list()}

    def _ids(self, user_id: int) -> Iterator[list[str]]:
        # The unlisted come last, so that what leaves the list meanwhile is not missed.
        return self.ids_in(keys.user_posts(user_id), keys.user_unlisted(user_id))

    def export(self, user: User) -> Json:
        records = self.records_in(keys.post, keys.user_posts(user.id), keys.user_unlisted(user.id))
        return {"posts": (self._exported(Post.from_record(r, uncensored=True)) for r in records)}

    def _exported(self, post: Post) -> Json:
        fields = {name: getattr(post, name) for name in POST_FIELDS}
        if post.kind is Kind.POLL:
            ids = self.redis.lrange(poll_keys.poll_answers(post.id), 0, -1)
            fields["answers"] = [a["text"] for a in self.read_hashes(map(poll_keys.answer, ids))]
        return fields

    def rename(self, account: Renamed) -> None:
        indexes = (keys.user_posts, comment_keys.user_comments, keys.user_unlisted)
        for ids in self.ids_in(*(index(account.id) for index in indexes)):
            RENAME(ids=ids, user=account.id)

    def erase(self, account: ClosedAccount) -> None:
        for ids in self._ids(account.id):
            ERASE(ids=ids, account=account._asdict())
