from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import Serializer

from ..comments.models import Comment
from ..models import Post
from ..serializers import CommentSerializer, PostSerializer
from .models import Vote


class Ballot(Serializer):
    value = serializers.IntegerField(min_value=-1, max_value=1, help_text="0 withdraws the vote.")


class PostVote(Endpoint):
    @operation("Vote on a post", body=Ballot, returns=PostSerializer)
    def put(self, post_id: int) -> Post:
        return Vote.objects.on_post(self.member, post_id, self.body["value"])


class CommentVote(Endpoint):
    @operation("Vote on a comment", body=Ballot, returns=CommentSerializer)
    def put(self, comment_id: int) -> Comment:
        return Vote.objects.on_comment(self.member, comment_id, self.body["value"])
