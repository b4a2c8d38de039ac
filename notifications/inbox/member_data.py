from functools import partial

from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, register
from yolonews.core.store.paging import every_item
from yolonews.core.store.scripts import Script

from .. import keys
from .api import NotificationSerializer
from .models import Notification

CLEAR = Script("notifications/clear")


@register
class InboxData(MemberData):
    """Others' notifications hold only ids, and go with the posts and comments that they are about."""

    covers = (keys.notifications, keys.inbox, keys.unread, keys.awaiting)
    left_alone = {keys.paused_notifications: "It has only ids, and expires."}
    exports = {"notifications": object_list()}

    def export(self, user: User) -> Json:
        found = every_item(partial(Notification.objects.of, user))
        return {"notifications": map(NotificationSerializer.dump, found)}

    def export_without_messages(self, user: User) -> Json:
        found = every_item(partial(Notification.objects.of, user))
        return {"notifications": (NotificationSerializer.dump(n.without_messages()) for n in found)}

    def erase(self, account: ClosedAccount) -> None:
        CLEAR(user=account.id)
