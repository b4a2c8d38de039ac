from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from posts.images.models import Image
from yolonews.core.api.serializers import Paging, Serializer, text
from yolonews.core.store.paging import Page

from ..serializers import OptionalReason


class ImageSerializer(Serializer):
    url = serializers.CharField()
    path = serializers.CharField(help_text="Where this site serves it.")
    blocked = serializers.BooleanField()
    failure = text(help_text="Why the last fetch failed.")
    used_in = serializers.ListField(
        child=serializers.CharField(), help_text="Paths of the newest 20 texts saved with it."
    )
    created_at = serializers.DateTimeField()


class ImageFilter(Paging):
    blocked = serializers.BooleanField(default=False)


class ImageChoice(OptionalReason):
    url = text(help_text="Its original address, or the one on this site.")


class Images(Endpoint):
    @operation(
        "List the latest images, or the blocked ones",
        query=ImageFilter,
        lists=ImageSerializer,
        role=Role.MODERATOR,
    )
    def get(self) -> Page[Image]:
        return Image.objects.listed(self.member, self.query["blocked"], self.window)


class BlockImage(Endpoint):
    @operation(
        "Block an image everywhere", body=ImageChoice, returns=ImageSerializer, role=Role.MODERATOR
    )
    def post(self) -> Image:
        return Image.objects.set_blocked(self.member, blocked=True, **self.body)


class UnblockImage(Endpoint):
    @operation(
        "Show a blocked image again", body=ImageChoice, returns=ImageSerializer, role=Role.MODERATOR
    )
    def post(self) -> Image:
        return Image.objects.set_blocked(self.member, blocked=False, **self.body)
