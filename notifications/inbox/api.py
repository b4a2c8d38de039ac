from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.models import Scope
from yolonews.core.api.serializers import Paging, Serializer, text
from yolonews.core.store.paging import Page

from ..models import Inbox
from .models import KINDS, Notification


class NotificationSerializer(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(KINDS)
    actor = serializers.CharField(allow_null=True, help_text="Null for the moderators.")
    post_id = serializers.IntegerField(allow_null=True)
    comment_id = serializers.IntegerField(allow_null=True)
    conversation_id = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField(help_text="Of the comments or messages folded into it.")
    heading = text()
    title = text()
    excerpt = text(help_text="Of a private message, only with the scope `messages`.")
    path = serializers.CharField()
    read = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class InboxFilter(Paging):
    unread = serializers.BooleanField(default=False)


class MyNotifications(Endpoint):
    @operation(
        "List my notifications, newest first",
        query=InboxFilter,
        lists=NotificationSerializer,
        role=Role.MEMBER,
    )
    def get(self) -> Page[Notification]:
        found = Notification.objects.of(self.member, self.window, self.query["unread"])
        if self.visit.allows(Scope.MESSAGES):
            return found
        return Page([note.without_messages() for note in found], found.next)


class AllRead(Endpoint):
    @operation("Mark them all as read")
    def put(self) -> None:
        Inbox.objects.mark_all_read(self.member)


class NotificationReading(Endpoint):
    @operation("Mark one as read")
    def put(self, notification_id: int) -> None:
        Inbox.objects.mark_read(self.member, notification_id)
