from rest_framework import serializers

from yolonews.core.api.serializers import Serializer

from ..http.api import Endpoint, operation
from ..models import Role
from ..tokens.models import Scope
from .models import FeedKey


class FeedAddress(Serializer):
    rss_url = serializers.URLField(allow_null=True)
    atom_url = serializers.URLField(allow_null=True)


class MyFeedAddress(Endpoint):
    @operation(
        "Read my timeline's private address",
        returns=FeedAddress,
        role=Role.MEMBER,
        scope=Scope.ACCOUNT,
    )
    def get(self) -> FeedKey:
        return FeedKey(self.member)

    @operation("Make a new one, which ends the old", returns=FeedAddress, scope=Scope.ACCOUNT)
    def put(self) -> FeedKey:
        return FeedKey.objects.renew(self.member)

    @operation("Revoke it", scope=Scope.ACCOUNT)
    def delete(self) -> None:
        FeedKey.objects.revoke(self.member)
