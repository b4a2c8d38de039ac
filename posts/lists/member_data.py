from rest_framework import serializers

from accounts.models import User
from yolonews.core.member_data import Json, MemberData, register

from . import keys


@register
class SavedPostData(MemberData):
    deleted_at_closing = (keys.saved_posts,)
    exports = {"saved_posts": serializers.ListField(child=serializers.IntegerField())}

    def export(self, user: User) -> Json:
        return {"saved_posts": list(map(int, self.redis.zrange(keys.saved_posts(user.id), 0, -1)))}
