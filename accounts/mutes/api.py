from rest_framework import serializers

from yolonews.core.api.serializers import Serializer
from yolonews.core.store.paging import Page, page_of_list

from ..http.api import Endpoint, operation
from ..models import Role
from .models import KINDS, Mute


class Muted(Serializer):
    kind = serializers.ChoiceField(KINDS)
    value = serializers.CharField()


class MyMutes(Endpoint):
    @operation("List what I have muted", lists=Muted, role=Role.MEMBER)
    def get(self) -> Page[Mute]:
        return page_of_list(Mute.objects.of(self.member), self.window)


class MyMute(Endpoint):
    @operation("Mute a user, domain, tag or word", returns=Muted)
    def put(self, kind: str, value: str) -> Mute:
        return Mute.objects.add(self.member, kind, value)

    @operation("Lift a mute")
    def delete(self, kind: str, value: str) -> None:
        Mute.objects.remove(self.member, kind, value)
