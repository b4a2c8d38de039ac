from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from accounts.models import Role, User
from yolonews.core.api.shapes import Paging, Shape, optional_text, text
from yolonews.core.paging import Page

from .models import Post
from .shapes import PostShape

SORTS = ("top", "latest")


class PostChange(Shape):
    title = text(required=False)
    url = optional_text()
    tags = serializers.ListField(child=text(), required=False, allow_null=True, max_length=100)
    text = optional_text()


class NewPost(PostChange):
    title = text()


class Sorting(Paging):
    sort = serializers.ChoiceField(SORTS, default="top")


class Tag(Shape):
    tag = serializers.CharField()
    post_count = serializers.IntegerField()


class Posts(Endpoint):
    @operation("List posts", query=Sorting, lists=PostShape)
    def get(self) -> Page[Post]:
        read = Post.objects.top if self.query["sort"] == "top" else Post.objects.latest
        return read(self.viewer, self.window)

    @operation("Submit a link or a text", body=NewPost, creates=PostShape)
    def post(self) -> Post:
        return Post.objects.submit(self.member, **self.body, idempotency_key=self.idempotency_key)


class PostDetail(Endpoint):
    @operation("Read a post", returns=PostShape)
    def get(self, post_id: int) -> Post:
        return Post.objects.get(post_id, self.viewer)

    @operation("Edit my post", body=PostChange, returns=PostShape)
    def patch(self, post_id: int) -> Post:
        return Post.objects.edit(self.member, post_id, **self.body)

    @operation("Delete my post")
    def delete(self, post_id: int) -> None:
        Post.objects.delete(self.member, post_id)


class UserPosts(Endpoint):
    @operation("List a user's posts", lists=PostShape)
    def get(self, name: str) -> Page[Post]:
        return Post.objects.by(User.objects.named(name), self.viewer, self.window)


class Tags(Endpoint):
    @operation("List the most used tags", lists=Tag)
    def get(self) -> Page[dict[str, object]]:
        return Page(
            [
                {"tag": tag, "post_count": n}
                for tag, n in Post.objects.popular_tags(self.window.limit)
            ]
        )


class TagPosts(Endpoint):
    @operation("List the posts with a tag", lists=PostShape)
    def get(self, tag: str) -> Page[Post]:
        return Post.objects.tagged(tag, self.viewer, self.window)


class DomainPosts(Endpoint):
    @operation("List the posts that link to a domain", lists=PostShape)
    def get(self, domain: str) -> Page[Post]:
        return Post.objects.from_domain(domain, self.viewer, self.window)


class Upvoted(Endpoint):
    @operation("List the posts I voted up", lists=PostShape, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Post.objects.upvoted(self.member, self.window)


class Downvoted(Endpoint):
    @operation("List the posts I voted down", lists=PostShape, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Post.objects.downvoted(self.member, self.window)
