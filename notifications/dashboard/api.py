from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from posts.models import Post
from posts.serializers import PostSerializer
from yolonews.core.api.serializers import Json, Serializer
from yolonews.core.store.paging import Page

from .models import Dashboard


class Unread(Serializer):
    count = serializers.IntegerField(help_text="Threads on my dashboard.")
    notifications = serializers.IntegerField()


class MyUnread(Endpoint):
    @operation("Count what is unread", returns=Unread, role=Role.MEMBER)
    def get(self) -> Json:
        return {
            "count": Dashboard.objects.count(self.member),
            "notifications": self.visit.unread_notifications,
        }


class MyDashboard(Endpoint):
    @operation("List the threads with answers for me", lists=PostSerializer, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Dashboard.objects.posts(self.member, self.window)

    @operation("Mark them all as read")
    def delete(self) -> None:
        Dashboard.objects.mark_read_with_notifications(
            self.member, Dashboard.objects.post_ids(self.member)
        )


class PostReading(Endpoint):
    @operation("Mark a thread as read")
    def put(self, post_id: int) -> None:
        Dashboard.objects.mark_read_with_notifications(
            self.member, [Post.objects.get(post_id, self.member).id]
        )
