from rest_framework import serializers

from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Renamed, register
from yolonews.core.store.scripts import Script

from ..models import User
from . import keys
from .models import Mute

RENAME = Script("accounts/mutes/rename")


@register
class MuteData(MemberData):
    deleted_at_closing = (keys.mutes,)
    exports = {
        "mutes": object_list(),
        "hidden_posts": serializers.ListField(child=serializers.IntegerField()),
    }
    scans_the_site = True

    def export(self, user: User) -> Json:
        return {"mutes": Mute.objects.of(user), "hidden_posts": Mute.objects.hidden_posts(user)}

    def erase(self, account: ClosedAccount) -> None:
        self.rename(account)

    def rename(self, account: Renamed | ClosedAccount) -> None:
        for batch in self.in_batches(self.scan(keys.mutes)):
            RENAME(sets=batch, account=account._asdict())
