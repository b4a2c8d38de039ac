from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.models import Scope
from yolonews.core.api.serializers import Serializer, optional_text, text
from yolonews.core.store.paging import Page, page_of_list

from .models import MailDraft


class MailDraftSerializer(Serializer):
    id = serializers.CharField()
    title = text(help_text="Of the post or conversation.")
    is_private = serializers.BooleanField(help_text="Whether it answers a private message.")
    mail = text(help_text="All of its text, with addresses and signed links masked.")
    text = text(help_text="What the site takes for my words.")
    path = serializers.CharField()
    created_at = serializers.DateTimeField()


class ConfirmedReply(Serializer):
    text = optional_text(help_text="By default, the draft's.")


class SentReply(Serializer):
    id = serializers.IntegerField(help_text="Of the comment or private message.")
    path = serializers.CharField()


class MyMailDrafts(Endpoint):
    @operation(
        "List my replies by mail that wait for me",
        lists=MailDraftSerializer,
        role=Role.MEMBER,
        scope=Scope.MESSAGES,
    )
    def get(self) -> Page[MailDraft]:
        return page_of_list(MailDraft.objects.of(self.member), self.window)


class MyMailDraft(Endpoint):
    @operation("Send one of them", body=ConfirmedReply, returns=SentReply, scope=Scope.MESSAGES)
    def post(self, draft_id: str) -> object:
        self.visit.require(Scope.WRITE)
        return MailDraft.objects.confirm(self.member, draft_id, self.body.get("text"))

    @operation("Discard one", scope=Scope.MESSAGES)
    def delete(self, draft_id: str) -> None:
        MailDraft.objects.discard(self.member, draft_id)
