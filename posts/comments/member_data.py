from collections.abc import Iterator
from itertools import chain

from rest_framework import serializers

from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.caching import Topic
from yolonews.core.member_data import ClosedAccount, Json, MemberData, register
from yolonews.core.store.scripts import Script

from .. import keys as post_keys
from ..member_data import ITEM_FIELDS
from . import archive, keys, sealed
from .models import Comment

ERASE = Script("posts/comments/erase", changes=[Topic.POSTS])

FIELDS = (*ITEM_FIELDS, "post_id", "parent_id")


@register
class CommentData(MemberData):
    covers = (keys.comment, keys.user_comments, keys.sealed_comments, keys.sealed_texts)
    left_alone = {
        keys.commented_recently: "It expires within a day.",
        keys.reading: "It has no index by member, nobody else sees it, and it expires.",
    }
    deleted_at_closing = (keys.saved_comments, keys.saved_by_post)
    exports = {
        "comments": object_list(),
        "saved_comments": serializers.ListField(child=serializers.IntegerField()),
    }

    def _ids(self, user_id: int) -> Iterator[list[str]]:
        return self.ids_in(keys.user_comments(user_id), post_keys.user_unlisted(user_id))

    def export(self, user: User) -> Json:
        ids = sorted({int(id_) for batch in self._ids(user.id) for id_ in batch})
        records = chain.from_iterable(map(sealed.records, self.in_batches(map(str, ids))))
        found = (Comment.from_record(record, uncensored=True) for record in records)
        return {
            "comments": ({name: getattr(comment, name) for name in FIELDS} for comment in found),
            "saved_comments": list(
                map(int, self.redis.zrange(keys.saved_comments(user.id), 0, -1))
            ),
        }

    def erase(self, account: ClosedAccount) -> None:
        for ids in self._ids(account.id):
            ERASE(ids=ids, account=account._asdict())
        archive.scrub()
