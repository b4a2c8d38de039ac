from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import Json, MemberData, register

from ..models import User
from . import keys
from .api import TokenSerializer
from .models import Token


@register
class TokenData(MemberData):
    covers = (keys.token, keys.user_tokens)  # closing and banning each revoke them all
    exports = {"tokens": object_list()}

    def export(self, user: User) -> Json:
        return {"tokens": list(map(TokenSerializer.dump, Token.objects.of(user)))}
