from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from accounts.tokens.models import Scope
from yolonews.core.api.serializers import PostPaging
from yolonews.core.store.paging import Page

from ..models import Post
from ..serializers import PostSerializer
from .models import Timeline


class HomeFeed(Endpoint):
    @operation("Read my home timeline", query=PostPaging, lists=PostSerializer, role=Role.MEMBER)
    def get(self) -> Page[Post]:
        return Timeline.objects.read(self.member, self.window)


class ProfileFeed(Endpoint):
    @operation("Read a user's profile feed", query=PostPaging, lists=PostSerializer)
    def get(self, user_id: int) -> Page[Post]:
        return Post.objects.by(User.objects.get(user_id), self.viewer, self.window)

    @operation(
        "Read a user's profile feed; changes nothing",
        query=PostPaging,
        lists=PostSerializer,
        role=None,
        scope=Scope.READ,
    )
    def post(self, user_id: int) -> Page[Post]:
        return Post.objects.by(User.objects.get(user_id), self.viewer, self.window)
