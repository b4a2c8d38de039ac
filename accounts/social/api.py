from rest_framework import serializers

from yolonews.core.api.serializers import Serializer
from yolonews.core.store.paging import Page, page_of_list

from ..http.access import confirm_owner
from ..http.api import Endpoint, operation
from ..models import Role
from ..serializers import OwnersProof
from ..tokens.models import Scope
from .models import Identity


class IdentitySerializer(Serializer):
    provider = serializers.CharField()
    name = serializers.CharField()


class MyIdentities(Endpoint):
    @operation(
        "List my linked identities; linking one takes a browser",
        lists=IdentitySerializer,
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
