from rest_framework import serializers

from accounts.http.access import confirm_owner
from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from yolonews.core.api.serializers import Serializer, optional_text, text

from ..serializers import AdminsProof
from .models import Membership


class AccountChange(AdminsProof):
    username = optional_text()
    email = optional_text(
        help_text="It counts as confirmed, and unlocks an imported author's account."
    )


class MembersAddress(Serializer):
    email = text()
    email_confirmed = serializers.BooleanField()


class Confirmed(Endpoint):
    def confirmed_user(self, name: str) -> User:
        user = User.objects.named(name)
        confirm_owner(self.visit, self.body.pop("password", None))
        return user


class Address(Confirmed):
    @operation("See a member's address", body=AdminsProof, returns=MembersAddress, role=Role.ADMIN)
    def post(self, name: str) -> User:
        return Membership.objects.see_address(self.member, self.confirmed_user(name), **self.body)


class TwoFactor(Confirmed):
    @operation("Turn a member's two-factor sign-in off", body=AdminsProof, role=Role.ADMIN)
    def delete(self, name: str) -> None:
        Membership.objects.end_two_factor(self.member, self.confirmed_user(name), **self.body)


class Reset(Confirmed):
    @operation("Send a member a link to reset their password", body=AdminsProof, role=Role.ADMIN)
    def post(self, name: str) -> None:
        Membership.objects.send_reset(self.member, self.confirmed_user(name), **self.body)
