from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.api import BannedEndpoint, Credentials
from accounts.tokens.models import Scope
from yolonews.core.api.serializers import Json, Paging, Serializer, name_list, optional_text, text
from yolonews.core.store.paging import Page

from .appeals import appeal, read_cases
from .models import Conversation, PrivateMessage

MINE: Json = {"role": Role.MEMBER, "scope": Scope.MESSAGES}


class ConversationSerializer(Serializer):
    id = serializers.IntegerField()
    subject = text()
    members = name_list()
    with_staff = serializers.BooleanField()
    closed = serializers.BooleanField(help_text="By staff. A new message opens it again.")
    unread = serializers.BooleanField(help_text="For staff: its member wrote last.")
    item_kind = text(help_text="Of what a moderation case is about.")
    item_id = serializers.IntegerField(help_text="0 if there is none.")
    item_excerpt = text()
    path = serializers.CharField()
    updated_at = serializers.DateTimeField()


class NewPrivateMessage(Serializer):
    text = text()


class NewConversation(NewPrivateMessage):
    subject = text()
    to = optional_text(help_text="A username.")
    to_staff = serializers.BooleanField(required=False)
    as_staff = serializers.BooleanField(required=False, help_text="As the moderators.")
    item = optional_text(help_text="With `as_staff`, what it is about, such as `comment 7`.")


class PrivateMessageSerializer(Serializer):
    id = serializers.IntegerField()
    conversation_id = serializers.IntegerField()
    author = serializers.CharField(
        allow_null=True, help_text="Null for the moderators, except to staff."
    )
    as_staff = serializers.BooleanField()
    html = text()
    action = text(help_text="What moderators did, if this tells of that.")
    reason = text(help_text="The public one for that action.")
    deleted = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    text = text()


class StaffFilter(Paging):
    closed = serializers.BooleanField(default=False)


class Appeal(Credentials):
    text = optional_text(help_text="Without it, nothing is sent.")
    conversation_id = serializers.IntegerField(
        default=0, help_text="One of `cases`. By default, the one about the ban."
    )


class AppealCase(Serializer):
    conversation = ConversationSerializer()
    messages = PrivateMessageSerializer(many=True)


class AppealSoFar(Serializer):
    messages = PrivateMessageSerializer(many=True, help_text="Of the first case.")
    cases = AppealCase(many=True, help_text="Up to 50, the one about the ban first.")


class Conversations(Endpoint):
    @operation("List my conversations", lists=ConversationSerializer, **MINE)
    def get(self) -> Page[Conversation]:
        return Conversation.objects.of(self.member, self.window)

    @operation("Start a conversation", body=NewConversation, creates=ConversationSerializer, **MINE)
    def post(self) -> Conversation:
        return Conversation.objects.start(
            self.member, **self.body, idempotency_key=self.idempotency_key
        )


class ConversationDetail(Endpoint):
    @operation("Read a conversation's details", returns=ConversationSerializer, **MINE)
    def get(self, conversation_id: int) -> Conversation:
        return Conversation.objects.get(conversation_id, self.member)


class PrivateMessages(Endpoint):
    @operation("List its messages, oldest first", lists=PrivateMessageSerializer, **MINE)
    def get(self, conversation_id: int) -> Page[PrivateMessage]:
        conversation = Conversation.objects.get(conversation_id, self.member)
        messages = PrivateMessage.objects.of(conversation, self.window)
        PrivateMessage.objects.note_shown(self.member, conversation, messages)
        return messages

    @operation("Write in it", body=NewPrivateMessage, creates=PrivateMessageSerializer, **MINE)
    def post(self, conversation_id: int) -> PrivateMessage:
        return PrivateMessage.objects.send(
            self.member, conversation_id, **self.body, idempotency_key=self.idempotency_key
        )


class StaffConversations(Endpoint):
    @operation(
        "List conversations with staff",
        query=StaffFilter,
        lists=ConversationSerializer,
        role=Role.MODERATOR,
    )
    def get(self) -> Page[Conversation]:
        return Conversation.objects.with_staff(self.member, self.query["closed"], self.window)


class ConversationClosing(Endpoint):
    @operation("Take a conversation off the desk", role=Role.MODERATOR)
    def put(self, conversation_id: int) -> None:
        Conversation.objects.set_closed(self.member, conversation_id, True)

    @operation("Put it back", role=Role.MODERATOR)
    def delete(self, conversation_id: int) -> None:
        Conversation.objects.set_closed(self.member, conversation_id, False)


class BannedAppeal(BannedEndpoint):
    @operation("Appeal a ban, and read the answers", body=Appeal, returns=AppealSoFar, role=None)
    def post(self) -> Json:
        banned = self.banned_member()
        if self.body.get("text"):
            appeal(banned, self.body["text"], self.body["conversation_id"], self.idempotency_key)
        cases = [
            {
                "conversation": ConversationSerializer.dump(conversation),
                "messages": list(map(PrivateMessageSerializer.dump, messages)),
            }
            for conversation, messages in read_cases(banned)
        ]
        return {"messages": cases[0]["messages"] if cases else [], "cases": cases}
