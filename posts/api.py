from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import PostPaging, Serializer, optional_text, text
from yolonews.core.store.paging import Page

from .lists.queries import PERIODS
from .models import Post
from .serializers import PostSerializer

SORTS = ("top", "latest", "active", "best", "ask", "show")


class PostChange(Serializer):
    title = text(required=False)
    url = optional_text()
    tags = serializers.ListField(child=text(), required=False, allow_null=True, max_length=100)
    language = optional_text(help_text="Its code, such as `fr`. By default, my own.")
    publish_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Schedules it."
    )
    text = optional_text()


class NewPost(PostChange):
    section = optional_text(help_text="Its name.")
    title = text()


class Sorting(PostPaging):
    sort = serializers.ChoiceField(SORTS, default="top")
    period = serializers.ChoiceField(list(PERIODS), default="week", help_text="For `best`.")
    day = serializers.DateField(
        required=False, help_text="For `best`, in place of a period. In UTC."
    )


class Posts(Endpoint):
    @operation("List posts", query=Sorting, lists=PostSerializer)
    def get(self) -> Page[Post]:
        if self.query["sort"] == "top":
            return Post.objects.top(self.viewer, self.window, self.visit.versions)
        if self.query["sort"] in ("ask", "show"):
            return Post.objects.of_kind(self.query["sort"], self.viewer, self.window)
        if self.query["sort"] == "best" and self.query.get("day"):
            return Post.objects.of_day(self.query["day"], self.viewer, self.window)
        return Post.objects.in_order(
            self.query["sort"], self.query["period"], self.viewer, self.window
        )

    @operation("Submit a link or a text", body=NewPost, creates=PostSerializer)
    def post(self) -> Post:
        return Post.objects.submit(
            self.member, **self.in_my_language(self.body), idempotency_key=self.idempotency_key
        )


class PostDetail(Endpoint):
    @operation("Read a post", returns=PostSerializer)
    def get(self, post_id: int) -> Post:
        return Post.objects.get(post_id, self.viewer)

    @operation("Edit my post", body=PostChange, returns=PostSerializer)
    def patch(self, post_id: int) -> Post:
        return Post.objects.edit(self.member, post_id, **self.body)

    @operation("Delete my post")
    def delete(self, post_id: int) -> None:
        Post.objects.delete(self.member, post_id)
