from rest_framework import serializers

from yolonews.core.api.shapes import Shape

from ..entrances.api import Endpoint, operation
from ..models import Role
from .models import FeedKey


class FeedAddress(Shape):
    rss_url = serializers.URLField(allow_null=True)
    atom_url = serializers.URLField(allow_null=True)


class MyFeedAddress(Endpoint):
    @operation("Read my timeline's private address", returns=FeedAddress, role=Role.MEMBER)
    def get(self) -> FeedKey:
        return FeedKey(self.member)

    @operation("Make a new one, which ends the old", returns=FeedAddress)
    def put(self) -> FeedKey:
        return FeedKey.objects.renew(self.member)

    @operation("Revoke it")
    def delete(self) -> None:
        FeedKey.objects.revoke(self.member)
