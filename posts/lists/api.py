from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from accounts.mutes.models import Mute
from yolonews.core.api.serializers import Paging, PostPaging, Serializer, text
from yolonews.core.store.paging import Page

from ..models import Post
from ..serializers import PostSerializer

TAGS_SEARCHED = 2000


class Tag(Serializer):
    tag = serializers.CharField()
    post_count = serializers.IntegerField()


class UserPosts(Endpoint):
    @operation("List a user's posts", query=PostPaging, lists=PostSerializer)
    def get(self, name: str) -> Page[Post]:
        return Post.objects.by(User.objects.named(name), self.viewer, self.window)


class TagFilter(Paging):
    prefix = text(default="", help_text="Only those of the 2,000 most used that start with this.")


class Tags(Endpoint):
    @operation("List the most used tags", query=TagFilter, lists=Tag)
    def get(self) -> Page[dict[str, object]]:
        prefix, limit = self.query["prefix"].lower(), self.window.limit
        popular = Post.objects.popular_tags(TAGS_SEARCHED if prefix else limit)
        return Page(
            [{"tag": t, "post_count": n} for t, n in popular if t.startswith(prefix)][:limit]
        )


class TagPosts(Endpoint):
    @operation("List the posts with a tag", query=PostPaging, lists=PostSerializer)
    def get(self, tag: str) -> Page[Post]:
        return Post.objects.tagged(tag, self.viewer, self.window)


class DomainPosts(Endpoint):
    @operation("List the posts that link to a domain", query=PostPaging, lists=PostSerializer)
    def get(self, domain: str) -> Page[Post]:
        return Post.objects.from_domain(domain, self.viewer, self.window)


class Upvoted(Endpoint):
    @operation(
        "List the posts I voted up", query=PostPaging, lists=PostSerializer, role=Role.MEMBER
    )
    def get(self) -> Page[Post]:
        return Post.objects.upvoted(self.member, self.window)


class Downvoted(Endpoint):
    @operation(
        "List the posts I voted down", query=PostPaging, lists=PostSerializer, role=Role.MEMBER
    )
    def get(self) -> Page[Post]:
        return Post.objects.downvoted(self.member, self.window)


class HiddenPost(Endpoint):
    @operation("Hide a post from my lists")
    def put(self, post_id: int) -> None:
        Mute.objects.set_hidden(self.member, Post.objects.get(post_id, self.member).id, True)

    @operation("Show a hidden post again")
    def delete(self, post_id: int) -> None:
        Mute.objects.set_hidden(self.member, post_id, False)


class HiddenPosts(Endpoint):
    @operation("List the posts that I have hidden", lists=PostSerializer, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Post.objects.hidden(self.member, self.window)


class SavedPosts(Endpoint):
    @operation(
        "List the posts I voted up, or had saved before an import",
        query=PostPaging,
        lists=PostSerializer,
        role=Role.MEMBER,
    )
    def get(self) -> Page[Post]:
        return Post.objects.saved(self.member, self.window)


class SavedPost(Endpoint):
    @operation("Drop a post that I had saved before an import")
    def delete(self, post_id: int) -> None:
        Post.objects.unsave(self.member, post_id)
