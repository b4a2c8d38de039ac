from rest_framework import serializers

from accounts.models import User
from yolonews.core.member_data import ClosedAccount, Json, MemberData, register

from . import keys
from .models import Reach


@register
class ActorData(MemberData):
    covers = (keys.actor, keys.remote_followers, keys.follower_inboxes)
    left_alone = {keys.closed_actor: "Other servers must be told of the closing. Then it expires."}
    exports = {"federation": serializers.DictField()}

    def export(self, user: User) -> Json:
        followers = self.redis.hscan_iter(keys.remote_followers("user", user.id), count=200)
        return {
            "federation": vars(Reach.objects.of(user))
            | {"followers": (follower for follower, _inbox in followers)}
        }

    def erase(self, account: ClosedAccount) -> None:
        Reach.objects.drop_followers(account.id)
