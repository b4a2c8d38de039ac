from yolonews.core.store.paging import Page

from ..http.api import Endpoint, operation
from ..models import User
from ..serializers import Profile
from .models import Follow


class UserFollow(Endpoint):
    @operation("Follow a user")
    def put(self, name: str) -> None:
        Follow.objects.follow(self.member, User.objects.named(name))

    @operation("Stop following a user")
    def delete(self, name: str) -> None:
        Follow.objects.unfollow(self.member, User.objects.named(name))


class Followers(Endpoint):
    @operation("List a user's followers", lists=Profile)
    def get(self, name: str) -> Page[User]:
        return Follow.objects.followers(User.objects.named(name), self.window)


class Following(Endpoint):
    @operation("List the people a user follows", lists=Profile)
    def get(self, name: str) -> Page[User]:
        return Follow.objects.following(User.objects.named(name), self.window)
