from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from posts.models import Post
from yolonews.core.api.serializers import Json, Serializer

from .models import Following, Subscription


class SubscriptionSerializer(Serializer):
    state = serializers.ChoiceField([state.value for state in Following])


class PostSubscription(Endpoint):
    @operation("See how I follow a thread", returns=SubscriptionSerializer, role=Role.MEMBER)
    def get(self, post_id: int) -> Json:
        post = Post.objects.get(post_id, self.member)
        return {"state": Subscription.objects.get(self.member, post.id)}

    @operation(
        "Subscribe to a thread, or silence it",
        body=SubscriptionSerializer,
        returns=SubscriptionSerializer,
    )
    def put(self, post_id: int) -> Json:
        post = Post.objects.get(post_id, self.member)
        Subscription.objects.set(self.member, post.id, self.body["state"])
        return self.body
