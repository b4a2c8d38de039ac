from functools import partial

from yolonews.core.api.serializers import name_list
from yolonews.core.member_data import Json, MemberData, register
from yolonews.core.store.paging import every_item

from ..models import User
from . import keys
from .models import Invitation


@register
class InvitationData(MemberData):
    covers = (keys.invitees,)  # kept after closing, so that staff can trace a ring of spammers
    deleted_at_closing = (keys.open_invitations,)
    left_alone = {keys.invitation: "It admits nobody once its host is closed or banned."}
    exports = {"invitees": name_list(help_text="The people I brought in.")}

    def export(self, user: User) -> Json:
        invitees = every_item(partial(Invitation.objects.invitees, user))
        return {"invitees": [invitee.username for invitee in invitees]}
