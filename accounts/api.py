from rest_framework import serializers

from yolonews.core.api.shapes import Json, Shape, optional_text, text

from .entrances.api import Endpoint, operation
from .follows.models import Follow
from .karma.models import Karma
from .models import Role, User
from .shapes import Account, Profile, SanctionShape


class NewAccount(Shape):
    username = text()
    password = text()
    email = optional_text()
    invitation = optional_text(help_text="The code, where sign-up is by invitation.")


class ProfileChange(Shape):
    about = optional_text()
    email = optional_text()


class PasswordChange(Shape):
    current_password = text()
    new_password = text()


class Closing(Shape):
    erase = serializers.BooleanField(
        default=False, help_text="Also erase all that I wrote, and my votes."
    )
    password = text(required=False, help_text="Checked if given.")


class RoleChange(Shape):
    role = serializers.ChoiceField([role.value for role in Role])
    reason = optional_text()


class FullProfile(Profile):
    follower_count = serializers.IntegerField()
    following_count = serializers.IntegerField()
    followed_by_me = serializers.BooleanField()
    email = text(required=False, help_text="Only to its owner.")
    email_confirmed = serializers.BooleanField(required=False, help_text="Only to its owner.")
    two_factor = serializers.BooleanField(required=False, help_text="Only to its owner.")
    pending_karma = serializers.IntegerField(required=False, help_text="Only to its owner.")

    sanctions = SanctionShape(many=True, required=False, help_text="Only to its owner.")


def full_profile(user: User, viewer: User | None) -> Json:
    profile = Profile.dump(user) | vars(Follow.objects.summary(user, viewer))
    if viewer and viewer.id == user.id:
        profile |= {
            "email": user.email,
            "email_confirmed": user.email_confirmed,
            "two_factor": user.has_two_factor,
            "pending_karma": Karma.objects.pending(user),
            "sanctions": [SanctionShape.dump(s) for s in user.sanctions],
        }
    return profile


class Users(Endpoint):
    authentication_classes = ()

    @operation("Sign up", body=NewAccount, creates=Account, role=None)
    def post(self) -> User:
        return User.objects.sign_up(
            **self.body, address=self.address, idempotency_key=self.idempotency_key
        )


class UserDetail(Endpoint):
    @operation("Read a profile", returns=FullProfile)
    def get(self, name: str) -> Json:
        return full_profile(User.objects.named(name), self.viewer)


class UserRole(Endpoint):
    @operation("Set a user's role", body=RoleChange, returns=Profile, role=Role.ADMIN)
    def put(self, name: str) -> User:
        return User.objects.set_role(self.member, User.objects.named(name), **self.body)


class Unread(Shape):
    count = serializers.IntegerField()


class MyUnread(Endpoint):
    @operation("Count the threads on my dashboard", returns=Unread, role=Role.MEMBER)
    def get(self) -> Json:
        return {"count": self.visit.unread_threads}


class Me(Endpoint):
    @operation("Read my account", returns=FullProfile, role=Role.MEMBER)
    def get(self) -> Json:
        return full_profile(self.member, self.member)

    @operation("Change my profile", body=ProfileChange, returns=FullProfile)
    def patch(self) -> Json:
        return full_profile(User.objects.update(self.member, **self.body), self.member)

    @operation("Close my account, for good", body=Closing)
    def delete(self) -> None:
        if "password" in self.body:
            User.objects.confirm_password(self.member, self.body["password"])
        User.objects.close(self.member, self.body["erase"])


class MyPassword(Endpoint):
    @operation("Change my password, ending my other tokens", body=PasswordChange)
    def post(self) -> None:
        User.objects.change_password(self.member, **self.body, keep_token=self.visit.token_digest)
