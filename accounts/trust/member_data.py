from rest_framework import serializers

from yolonews.core.member_data import Json, MemberData, register

from ..models import User
from . import keys


@register
class TrustData(MemberData):
    covers = (keys.applications,)
    deleted_at_closing = (keys.network,)
    exports = {"standing": serializers.DictField()}

    def export(self, user: User) -> Json:
        return {
            "standing": {
                "established": user.is_established,
                "vouched": user.is_vouched,
                "bot": user.is_bot,
            }
        }
