from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from moderation.serializers import OptionalReason
from yolonews.core.api.serializers import Serializer, name_list, text
from yolonews.core.store.paging import Page

from .models import POLICIES, Host
from .names import BlockList


class HostSerializer(Serializer):
    host = serializers.CharField()
    policy = serializers.ChoiceField(POLICIES, allow_null=True)
    software = text()
    last_contact = serializers.DateTimeField(allow_null=True)
    accounts = serializers.IntegerField()
    bytes = serializers.IntegerField(help_text="An estimate of what it takes in Redis.")
    share = serializers.FloatField(help_text="Of the memory that is for other servers.")
    waiting_deliveries = serializers.IntegerField()
    waiting_activities = serializers.IntegerField()
    error = text(help_text="The last one.")
    failing_since = serializers.DateTimeField(allow_null=True)
    given_up = serializers.BooleanField(help_text="It gets nothing until it is heard from again.")


class HostPolicy(OptionalReason):
    policy = serializers.ChoiceField(POLICIES, help_text="A block erases all that it has sent.")


class NewBlockList(OptionalReason):
    csv = text(help_text="As Mastodon exports it, or a host on each line.")


class BlockListSerializer(Serializer):
    hosts = name_list(help_text="That are now blocked.")
    skipped = serializers.IntegerField()


class Hosts(Endpoint):
    @operation("List the other servers that the site knows", lists=HostSerializer, role=Role.ADMIN)
    def get(self) -> Page[Host]:
        return Host.objects.known(self.member, self.window)

    @operation(
        "Block a list of servers", body=NewBlockList, returns=BlockListSerializer, role=Role.ADMIN
    )
    def post(self) -> BlockList:
        return Host.objects.block_list(self.member, self.body["csv"], self.body.get("reason", ""))


class HostDetail(Endpoint):
    @operation("Read how things stand with a server", returns=HostSerializer, role=Role.ADMIN)
    def get(self, host: str) -> Host:
        return Host.objects.get(self.member, host)

    @operation("Allow or block a server", body=HostPolicy, returns=HostSerializer, role=Role.ADMIN)
    def put(self, host: str) -> Host:
        return Host.objects.set_policy(self.member, host, **self.body)

    @operation("Drop the rule for a server", role=Role.ADMIN)
    def delete(self, host: str) -> None:
        Host.objects.drop_policy(self.member, host)
