from rest_framework import serializers

from yolonews.core.member_data import ClosedAccount, Json, MemberData, register

from ..models import User
from . import keys
from .models import Dashboard


@register
class DashboardData(MemberData):
    covers = (keys.subscribers, keys.silencers)  # not exported: they have no index by member
    deleted_at_closing = (keys.dashboard,)
    left_alone = {keys.reading: "It has no index by member, nobody else sees it, and it expires."}
    exports = {"unread_threads": serializers.ListField(child=serializers.IntegerField())}

    def export(self, user: User) -> Json:
        return {"unread_threads": sorted(Dashboard.objects.nodes(user))}

    def erase(self, account: ClosedAccount) -> None:
        for key in self.scan(keys.subscribers):
            self.redis.zrem(key, account.id)
        for key in self.scan(keys.silencers):
            self.redis.srem(key, account.id)
