from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.models import Scope
from yolonews.core.api.shapes import Json, Shape

from .models import Departure


def objects() -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField())


class Export(Shape):
    account = serializers.DictField()
    appearance = serializers.DictField()
    identities, tokens, mutes = objects(), objects(), objects()
    following = serializers.ListField(child=serializers.CharField())
    followers = serializers.ListField(child=serializers.CharField())
    posts, comments, messages, votes = objects(), objects(), objects(), objects()
    poll_answers = objects()
    articles = serializers.ListField(
        child=serializers.IntegerField(), help_text="Those I wrote in or was invited to."
    )


class MyExport(Endpoint):
    @operation("Export all my data", returns=Export, role=Role.MEMBER, scope=Scope.ACCOUNT)
    def get(self) -> Json:
        return Departure.objects.export(self.member)
