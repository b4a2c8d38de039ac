from rest_framework import serializers

from accounts.models import User
from yolonews.core.member_data import Json, MemberData, register

from . import keys
from .models import Dashboard


@register
class DashboardData(MemberData):
    deleted_at_closing = (keys.dashboard,)
    exports = {"unread_threads": serializers.ListField(child=serializers.IntegerField())}

    def export(self, user: User) -> Json:
        return {"unread_threads": sorted(Dashboard.objects.post_ids(user))}
