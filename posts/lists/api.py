from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from yolonews.core.api.serializers import Serializer
from yolonews.core.store.paging import Page

from ..models import Post
from ..serializers import PostSerializer


class Tag(Serializer):
    tag = serializers.CharField()
    post_count = serializers.IntegerField()


class UserPosts(Endpoint):
    @operation("List a user's posts", lists=PostSerializer)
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
    @operation("List the posts with a tag", lists=PostSerializer)
    def get(self, tag: str) -> Page[Post]:
        return Post.objects.tagged(tag, self.viewer, self.window)


class DomainPosts(Endpoint):
    @operation("List the posts that link to a domain", lists=PostSerializer)
    def get(self, domain: str) -> Page[Post]:
        return Post.objects.from_domain(domain, self.viewer, self.window)


class Upvoted(Endpoint):
    @operation("List the posts I voted up", lists=PostSerializer, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Post.objects.upvoted(self.member, self.window)


class Downvoted(Endpoint):
    @operation("List the posts I voted down", lists=PostSerializer, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Post.objects.downvoted(self.member, self.window)
