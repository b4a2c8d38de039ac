from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.store.paging import Page

from ..serializers import OptionalReason, Reason
from .models import BannedDomain


class BannedDomainSerializer(Reason):
    domain = serializers.CharField()


class BannedDomains(Endpoint):
    @operation("List the banned domains", lists=BannedDomainSerializer, role=Role.MODERATOR)
    def get(self) -> Page[BannedDomain]:
        return BannedDomain.objects.all(self.member, self.window)


class DomainBan(Endpoint):
    @operation(
        "Ban a domain and its subdomains",
        body=Reason,
        returns=BannedDomainSerializer,
        role=Role.MODERATOR,
    )
    def put(self, domain: str) -> BannedDomain:
        return BannedDomain.objects.set_banned(self.member, domain, True, **self.body)

    @operation("Lift a domain's ban", body=OptionalReason, role=Role.MODERATOR)
    def delete(self, domain: str) -> None:
        BannedDomain.objects.set_banned(self.member, domain, False, **self.body)
