from rest_framework import serializers

from yolonews.core.member_data import Json, MemberData, register

from ..models import User
from . import keys
from .models import Preferences


@register
class PreferencesData(MemberData):
    """They are fields of the account, and go when it is closed."""

    covers = (keys.digests_due,)
    exports = {"preferences": serializers.DictField()}

    def export(self, user: User) -> Json:
        browser = {"browser_language": user.browser_language}
        return {"preferences": vars(Preferences.objects.of(user)) | browser}
