from rest_framework import serializers

from yolonews.core.member_data import Json, MemberData, register

from ..models import User
from . import keys
from .models import Appearance


@register
class AppearanceData(MemberData):
    deleted_at_closing = (keys.user_stylesheet,)
    exports = {"appearance": serializers.DictField()}

    def export(self, user: User) -> Json:
        return {"appearance": Appearance.objects.of(user)}
