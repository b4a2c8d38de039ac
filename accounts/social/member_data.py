from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import Json, MemberData, register

from ..models import User
from . import keys
from .api import IdentitySerializer
from .models import Identity


@register
class IdentityData(MemberData):
    covers = (keys.identity,)  # `close.lua` frees each one
    deleted_at_closing = (keys.user_identities,)
    exports = {"identities": object_list()}

    def export(self, user: User) -> Json:
        return {"identities": list(map(IdentitySerializer.dump, Identity.objects.of(user)))}
