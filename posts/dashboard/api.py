from rest_framework import serializers

from accounts.dashboard.models import Dashboard, Subscription
from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Json, Serializer
from yolonews.core.store.paging import Page

from ..models import Post
from ..serializers import PostSerializer
from .threads import mark_threads_read, waiting_for


class SubscriptionSerializer(Serializer):
    state = serializers.ChoiceField([state.value for state in Subscription])


class MyDashboard(Endpoint):
    @operation("List the threads with answers for me", lists=PostSerializer, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return waiting_for(self.member, self.window)

    @operation("Mark them all as read")
    def delete(self) -> None:
        mark_threads_read(self.member, Dashboard.objects.nodes(self.member))


class PostReading(Endpoint):
    @operation("Mark a thread as read")
    def put(self, post_id: int) -> None:
        mark_threads_read(self.member, [Post.objects.get(post_id, self.member).id])


class PostSubscription(Endpoint):
    @operation("See how I follow a thread", returns=SubscriptionSerializer, role=Role.MEMBER)
    def get(self, post_id: int) -> Json:
        return {
            "state": Dashboard.objects.subscription(
                self.member, Post.objects.get(post_id, self.member).id
            )
        }

    @operation(
        "Subscribe to a thread, or silence it",
        body=SubscriptionSerializer,
        returns=SubscriptionSerializer,
    )
    def put(self, post_id: int) -> Json:
        Dashboard.objects.subscribe(
            self.member, Post.objects.get(post_id, self.member).id, self.body["state"]
        )
        return self.body
