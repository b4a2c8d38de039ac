from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.paging import Page

from ..shapes import OptionalReason, Reason
from .models import BannedDomain


class BannedDomainShape(Reason):
    domain = serializers.CharField()


class BannedDomains(Endpoint):
    @operation("List the banned domains", lists=BannedDomainShape, role=Role.MODERATOR)
    def get(self) -> Page[BannedDomain]:
        return BannedDomain.objects.all(self.member, self.window)


class DomainBan(Endpoint):
    @operation(
        "Ban a domain and its subdomains",
        body=Reason,
        returns=BannedDomainShape,
        role=Role.MODERATOR,
    )
    def put(self, domain: str) -> BannedDomain:
        return BannedDomain.objects.set_banned(self.member, domain, True, **self.body)

    @operation("Lift a domain's ban", body=OptionalReason, role=Role.MODERATOR)
    def delete(self, domain: str) -> None:
        BannedDomain.objects.set_banned(self.member, domain, False, **self.body)
