from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from yolonews.core.api.shapes import Shape

from ..comments.models import Comment
from ..models import Post
from ..shapes import CommentShape, PostShape
from .models import Vote


class Ballot(Shape):
    value = serializers.IntegerField(min_value=-1, max_value=1, help_text="0 withdraws the vote.")


class PostVote(Endpoint):
    @operation("Vote on a post", body=Ballot, returns=PostShape)
    def put(self, post_id: int) -> Post:
        return Vote.objects.on_post(self.member, post_id, self.body["value"])


class CommentVote(Endpoint):
    @operation("Vote on a comment", body=Ballot, returns=CommentShape)
    def put(self, comment_id: int) -> Comment:
        return Vote.objects.on_comment(self.member, comment_id, self.body["value"])
