from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.cookies import device_name
from accounts.tokens.models import Scope
from yolonews.core.api.serializers import Json, Serializer, text
from yolonews.core.store.paging import Page, page_of_list

from .models import Subscription


class PushKeys(Serializer):
    p256dh = text(max_length=100)
    auth = text(max_length=50)


class NewPushSubscription(Serializer):
    endpoint = text()
    keys = PushKeys()
    expirationTime = serializers.FloatField(
        required=False,
        allow_null=True,
        help_text="A browser sends it. The push service's answers decide.",
    )


class PushSubscriptionSerializer(Serializer):
    id = serializers.CharField()
    endpoint = serializers.CharField()
    device = serializers.CharField()


class PushKey(Serializer):
    public_key = serializers.CharField(help_text="The `applicationServerKey`.")


class SitePushKey(Endpoint):
    @operation("Read the site's key for Web Push", returns=PushKey, role=Role.MEMBER)
    def get(self) -> Json:
        return {"public_key": Subscription.objects.public_key()}


class MyPushSubscriptions(Endpoint):
    @operation(
        "List my devices that get pushes",
        lists=PushSubscriptionSerializer,
        role=Role.MEMBER,
        scope=Scope.ACCOUNT,
    )
    def get(self) -> Page[Subscription]:
        return page_of_list(Subscription.objects.of(self.member), self.window)

    @operation(
        "Subscribe a device, until this token ends",
        body=NewPushSubscription,
        creates=PushSubscriptionSerializer,
        scope=Scope.ACCOUNT,
    )
    def post(self) -> Subscription:
        return Subscription.objects.add(
            self.visit, self.body["endpoint"], dict(self.body["keys"]), device_name(self.request)
        )


class MyPushSubscription(Endpoint):
    @operation("Unsubscribe a device", scope=Scope.ACCOUNT)
    def delete(self, subscription_id: str) -> None:
        Subscription.objects.remove(self.member, subscription_id)
