from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer, name_list, text
from yolonews.core.store.paging import Page, page_of_list

from .models import EVENTS, FORMATS, Delivery, Webhook


class NewWebhook(Serializer):
    url = text()
    events = serializers.ListField(child=serializers.ChoiceField(EVENTS))
    format = serializers.ChoiceField(FORMATS, required=False)
    tags = name_list(
        required=False,
        max_length=100,
        help_text="Only posts with one of these, and their comments.",
    )


class WebhookSerializer(NewWebhook):
    id = serializers.IntegerField()
    secret = serializers.CharField()
    disabled = serializers.BooleanField(
        help_text="It answered 410. A test that succeeds turns it on again."
    )


class DeliverySerializer(Serializer):
    event = serializers.CharField()
    status = serializers.IntegerField(help_text="0 if there was no answer.")
    error = text()
    succeeded = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class Webhooks(Endpoint):
    @operation("List the webhooks", lists=WebhookSerializer, role=Role.ADMIN)
    def get(self) -> Page[Webhook]:
        return page_of_list(Webhook.objects.all(self.member), self.window)

    @operation("Add a webhook", body=NewWebhook, creates=WebhookSerializer, role=Role.ADMIN)
    def post(self) -> Webhook:
        return Webhook.objects.add(self.member, **self.body, idempotency_key=self.idempotency_key)


class WebhookDetail(Endpoint):
    @operation("Remove a webhook", role=Role.ADMIN)
    def delete(self, webhook_id: int) -> None:
        Webhook.objects.remove(self.member, webhook_id)


class Deliveries(Endpoint):
    @operation("List its latest attempts", lists=DeliverySerializer, role=Role.ADMIN)
    def get(self, webhook_id: int) -> Page[Delivery]:
        return page_of_list(
            Webhook.objects.deliveries(Webhook.objects.get(self.member, webhook_id)), self.window
        )


class WebhookTest(Endpoint):
    @operation("Send it a `ping` now", returns=DeliverySerializer, role=Role.ADMIN)
    def post(self, webhook_id: int) -> Delivery:
        return Webhook.objects.try_out(self.member, webhook_id)
