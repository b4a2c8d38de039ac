from rest_framework import serializers

from yolonews.core.api.shapes import Shape
from yolonews.core.paging import Page, page_of_list

from ..entrances.access import confirm_owner
from ..entrances.api import Endpoint, operation
from ..models import Role
from ..shapes import OwnersProof
from ..tokens.models import Scope
from .models import Identity


class IdentityShape(Shape):
    provider = serializers.CharField()
    name = serializers.CharField()


class MyIdentities(Endpoint):
    @operation(
        "List my linked identities; linking one takes a browser",
        lists=IdentityShape,
        role=Role.MEMBER,
        scope=Scope.ACCOUNT,
    )
    def get(self) -> Page[Identity]:
        return page_of_list(Identity.objects.of(self.member), self.window)


class MyIdentity(Endpoint):
    @operation("Unlink an identity", body=OwnersProof, scope=Scope.ACCOUNT)
    def delete(self, provider: str) -> None:
        confirm_owner(self.visit, self.body.get("password"))
        Identity.objects.unlink(self.member, provider)
