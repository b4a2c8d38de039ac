from django.conf import settings
from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from accounts.writing import preview
from yolonews.core.api.serializers import Json, Paging, Serializer, identifier, text
from yolonews.core.store.paging import Page

from ..models import Post
from ..serializers import CommentSerializer
from .extensions import extensions
from .models import Comment
from .threads import ORDERS, Thread


class Text(Serializer):
    text = text()


class NewComment(Text):
    parent_id = identifier(required=False, allow_null=True)


class ThreadPaging(Paging):
    sort = serializers.ChoiceField(ORDERS, default="best", help_text="Of the replies to each.")
    since = text(required=False, help_text="From `next`.")


class Rendered(Serializer):
    html = text()


class PostComments(Endpoint):
    @operation("Read a thread, in display order", query=ThreadPaging, lists=CommentSerializer)
    def get(self, post_id: int) -> Page[Comment]:
        post = Post.objects.get(post_id, self.viewer)
        thread = Thread.objects.read(post, self.viewer, self.window, order=self.query["sort"])
        thread = thread.since(self.query.get("since"))
        self.handed_on = thread.handed_on
        return Page(thread.comments, thread.branch.next)

    @operation("Comment on a post", body=NewComment, creates=CommentSerializer)
    def post(self, post_id: int) -> Comment:
        return Comment.objects.add(
            self.member, post_id, **self.body, idempotency_key=self.idempotency_key
        )


class CommentDetail(Endpoint):
    @operation("Read a comment", returns=CommentSerializer)
    def get(self, comment_id: int) -> Comment:
        comment = Comment.objects.get(comment_id, self.viewer)
        if self.viewer and self.visit.unread_notifications:
            for extension in extensions():
                extension.note_comment_shown(self.viewer, comment.post_id, comment.id)
        return comment

    @operation("Edit my comment", body=Text, returns=CommentSerializer)
    def patch(self, comment_id: int) -> Comment:
        return Comment.objects.edit(self.member, comment_id, self.body["text"])

    @operation("Delete my comment")
    def delete(self, comment_id: int) -> None:
        Comment.objects.delete(self.member, comment_id)


class LatestComments(Endpoint):
    @operation("List the newest comments", lists=CommentSerializer)
    def get(self) -> Page[Comment]:
        return Comment.objects.latest(self.viewer, self.window)


class UserComments(Endpoint):
    @operation("List a user's comments", lists=CommentSerializer)
    def get(self, name: str) -> Page[Comment]:
        return Comment.objects.by(User.objects.named(name), self.viewer, self.window)


class Preview(Endpoint):
    @operation("Render Markdown without saving it", body=Text, returns=Rendered)
    def post(self) -> Json:
        return {"html": preview(self.body["text"], settings.MAX_TEXT_LENGTH)}


class SavedComment(Endpoint):
    @operation("Save a comment for later")
    def put(self, comment_id: int) -> None:
        Comment.objects.set_saved(self.member, comment_id, True)

    @operation("Drop a comment from my saved ones")
    def delete(self, comment_id: int) -> None:
        Comment.objects.set_saved(self.member, comment_id, False)


class SavedComments(Endpoint):
    @operation("List the comments that I saved", lists=CommentSerializer, role=Role.MEMBER)
    def get(self) -> Page[Comment]:
        return Comment.objects.saved_by(self.member, self.window)
