from copy import deepcopy
from typing import Any

from django.http import HttpResponse
from rest_framework import serializers

from yolonews.core import member_data
from yolonews.core.api.serializers import Json, Paging, Serializer, optional_text, text
from yolonews.core.store.paging import Page

from .credentials import Password
from .exports.responses import download
from .follows.models import Follow
from .http.access import confirm_owner, require_fresh_sign_in
from .http.api import Endpoint, operation
from .karma.models import Karma
from .models import Role, User
from .serializers import Account, OwnersProof, Profile, SanctionSerializer
from .tokens.models import Scope
from .trust import door


class NewAccount(Serializer):
    answer = optional_text(
        help_text="To the site's `question`, where joining takes an application."
    )
    altcha = optional_text(
        help_text="The solution of `auth/challenge/` in Base64, where the site asks for one."
    )
    username = text()
    password = text()
    email = optional_text()
    terms_version = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Of `site/pages/terms/`. It is refused if they have changed since.",
    )
    invitation = optional_text(help_text="The code, where sign-up is by invitation.")


class ProfileChange(OwnersProof):
    about = optional_text()
    username = optional_text(help_text="Changing it takes `password`, and is possible only rarely.")
    email = optional_text(help_text="Changing it takes `password`.")


class PasswordChange(Serializer):
    current_password = text()
    new_password = text()


class Closing(OwnersProof):
    erase = serializers.BooleanField(
        default=False, help_text="Also erase all that I wrote, and my votes."
    )


class RoleChange(Serializer):
    role = serializers.ChoiceField([role.value for role in Role])
    reason = optional_text()


class FullProfile(Profile):
    follower_count = serializers.IntegerField()
    following_count = serializers.IntegerField()
    followed_by_me = serializers.BooleanField()
    email = text(required=False, help_text="Only to its owner.")
    email_confirmed = serializers.BooleanField(required=False, help_text="Only to its owner.")
    reset_email = text(required=False, help_text="Where resets go. Only to its owner.")
    terms_version = serializers.IntegerField(
        required=False, allow_null=True, help_text="Only to its owner."
    )
    two_factor = serializers.BooleanField(required=False, help_text="Only to its owner.")
    pending_karma = serializers.IntegerField(required=False, help_text="Only to its owner.")

    sanctions = SanctionSerializer(many=True, required=False, help_text="Only to its owner.")


def full_profile(user: User, viewer: User | None) -> Json:
    profile = Profile.dump(user) | vars(Follow.objects.summary(user, viewer))
    if viewer and viewer.id == user.id:
        profile |= {
            "email": user.email,
            "email_confirmed": user.email_confirmed,
            "reset_email": user.reset_email,
            "terms_version": user.terms_version,
            "two_factor": user.has_two_factor,
            "pending_karma": Karma.objects.pending(user),
            "sanctions": [SanctionSerializer.dump(s) for s in user.sanctions],
        }
    return profile


class Users(Endpoint):
    authentication_classes = ()

    @operation("Sign up", body=NewAccount, creates=Account, role=None)
    def post(self) -> User:
        door.refuse_other_terms(self.body.pop("terms_version", None))
        return door.sign_up(**self.body, address=self.address, idempotency_key=self.idempotency_key)


class NamePrefix(Paging):
    prefix = text()


class UserNames(Endpoint):
    @operation(
        "Find users by the start of their name", query=NamePrefix, lists=Profile, role=Role.MEMBER
    )
    def get(self) -> Page[User]:
        return Page(User.objects.starting_with(self.query["prefix"], self.window.limit))


class UserDetail(Endpoint):
    @operation("Read a profile", returns=FullProfile)
    def get(self, name: str) -> Json:
        return full_profile(User.objects.named(name), self.viewer)


class UserRole(Endpoint):
    @operation("Set a user's role", body=RoleChange, returns=Profile, role=Role.ADMIN)
    def put(self, name: str) -> User:
        return User.objects.set_role(self.member, User.objects.named(name), **self.body)


class Me(Endpoint):
    @operation("Read my account", returns=FullProfile, role=Role.MEMBER)
    def get(self) -> Json:
        return full_profile(self.member, self.member)

    @operation("Change my profile", body=ProfileChange, returns=FullProfile, scope=Scope.ACCOUNT)
    def patch(self) -> Json:
        if self.body.get("email", self.member.email) != self.member.email:
            door.refuse_blocked_address(self.body["email"])
        password, name = (
            self.body.pop("password", None),
            self.body.pop("username", self.member.username),
        )
        is_new_email = self.body.get("email", self.member.email).strip() != self.member.email
        is_new_name = name != self.member.username
        approved = (is_new_email or is_new_name or bool(password)) and confirm_owner(
            self.visit, password
        )
        user = User.objects.update(self.member, **self.body, username=name, approved=approved)
        return full_profile(user, self.member)

    @operation("Close my account, for good", body=Closing, scope=Scope.ACCOUNT)
    def delete(self) -> None:
        confirm_owner(self.visit, self.body.get("password"))
        User.objects.close(self.member, self.body["erase"])


class MyPassword(Endpoint):
    @operation(
        "Change my password, ending my other tokens", body=PasswordChange, scope=Scope.ACCOUNT
    )
    def post(self) -> None:
        require_fresh_sign_in(self.visit)
        Password.objects.change(self.member, **self.body, keep_token=self.visit.token_digest)


class Export(Serializer):
    def get_fields(self) -> dict[str, Any]:
        return {
            name: deepcopy(field)
            for feature in member_data.features()
            for name, field in feature.exports.items()
        }


class MyExport(Endpoint):
    @operation(
        "Export all my data; private messages only with the scope `messages`",
        returns=Export,
        role=Role.MEMBER,
        scope=Scope.ACCOUNT,
    )
    def get(self) -> HttpResponse:
        return download(self.member, with_messages=self.visit.allows(Scope.MESSAGES))
