from accounts.models import User
from yolonews.core.api.serializers import name_list
from yolonews.core.member_data import Json, MemberData, register

from . import keys
from .models import Subscription


@register
class PushData(MemberData):
    deleted_at_closing = (keys.push_subscriptions,)
    exports = {"push_devices": name_list()}

    def export(self, user: User) -> Json:
        return {"push_devices": [each.device for each in Subscription.objects.of(user)]}
