from functools import partial

from yolonews.core.api.serializers import name_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register
from yolonews.core.store.paging import every_item

from ..models import User
from . import keys
from .models import Follow


@register
class FollowData(MemberData):
    covers = (keys.following, keys.followers)
    deleted_at_closing = (keys.timeline, keys.timeline_size)
    exports = {"following": name_list(), "followers": name_list()}

    def export(self, user: User) -> Json:
        return {
            "following": [u.username for u in every_item(partial(Follow.objects.following, user))],
            "followers": [u.username for u in every_item(partial(Follow.objects.followers, user))],
        }

    def erase(self, account: ClosedAccount) -> None:
        Follow.objects.sever(User.objects.get(account.id))

    def purge(self, spammer: Spammer) -> None:
        Follow.objects.sever(User.objects.get(spammer.id))
