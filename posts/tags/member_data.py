from accounts.models import User
from yolonews.core.api.serializers import name_list
from yolonews.core.member_data import Json, MemberData, register

from . import keys
from .models import Tag


@register
class TagData(MemberData):
    deleted_at_closing = (keys.followed_tags,)
    exports = {"followed_tags": name_list()}

    def export(self, user: User) -> Json:
        return {"followed_tags": Tag.objects.followed_by(user)}
