from rest_framework import serializers

from yolonews.core.api.shapes import Shape
from yolonews.core.paging import Page, page_of_list

from ..entrances.api import Endpoint, operation
from ..models import Role
from .models import Identity


class IdentityShape(Shape):
    provider = serializers.CharField()
    name = serializers.CharField()


class MyIdentities(Endpoint):
    @operation(
        "List my linked identities; linking one takes a browser",
        lists=IdentityShape,
        role=Role.MEMBER,
    )
    def get(self) -> Page[Identity]:
        return page_of_list(Identity.objects.of(self.member), self.window)


class MyIdentity(Endpoint):
    @operation("Unlink an identity")
    def delete(self, provider: str) -> None:
        Identity.objects.unlink(self.member, provider)
