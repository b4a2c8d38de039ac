from rest_framework import serializers

from yolonews.core.api.shapes import Shape, text

from ..entrances.api import Endpoint, operation
from ..shapes import Account
from .cookies import device_name
from .models import SignIn, Token


class Credentials(Shape):
    username = text()
    password = text()


class Session(Shape):
    token = serializers.CharField()
    user = Account()


class Login(Endpoint):
    # A token that has ended must not stand in the way of getting a new one.
    authentication_classes = ()

    @operation("Sign in", body=Credentials, returns=Session, role=None)
    def post(self) -> SignIn:
        return Token.objects.sign_in(
            **self.body, address=self.address, device=device_name(self.request)
        )


class Logout(Endpoint):
    @operation("End the token in use")
    def post(self) -> None:
        Token.objects.revoke(self.member, self.visit.token_digest)


class LogoutEverywhere(Endpoint):
    @operation("End all my tokens")
    def post(self) -> None:
        Token.objects.revoke_all(self.member)
