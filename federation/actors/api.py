from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer

from .models import Reach


class ReachChange(Serializer):
    followable = serializers.BooleanField(
        required=False, help_text="Turning it off ends the follows that there are."
    )
    shares_votes = serializers.BooleanField(
        required=False, help_text="A vote that is sent names its voter."
    )


class ReachSerializer(ReachChange):
    handle = serializers.CharField()
    follower_count = serializers.IntegerField(help_text="On other servers.")


class MyReach(Endpoint):
    @operation("Read my choices about other servers", returns=ReachSerializer, role=Role.MEMBER)
    def get(self) -> Reach:
        return Reach.objects.of(self.member)

    @operation("Change my choices about other servers", body=ReachChange, returns=ReachSerializer)
    def patch(self) -> Reach:
        return Reach.objects.update(self.member, **self.body)
