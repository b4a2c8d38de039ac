from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers

from yolonews.core.api.serializers import Json, Serializer, optional_text, text
from yolonews.core.errors import Conflict
from yolonews.core.store.manager import digest
from yolonews.core.store.paging import Page, page_of_list

from ..api import Export
from ..credentials import Password
from ..exports.responses import download
from ..http.access import confirm_owner
from ..http.api import Endpoint, operation
from ..models import Role, User
from ..serializers import Account, OwnersProof
from .cookies import device_name
from .models import USUAL_SCOPES, Scope, SignIn, Token


class Credentials(Serializer):
    username = text(help_text="Or a confirmed email address.")
    password = text()
    code = optional_text(
        help_text="Where two-factor sign-in is on; without it the answer is `two_factor_required`."
    )


class TokenName(Serializer):
    name = text()


def scope_list(**options: Any) -> serializers.ListField:
    choice = serializers.ChoiceField([scope.value for scope in Scope])
    return serializers.ListField(child=choice, allow_null=True, **options)


class NewToken(TokenName, OwnersProof):
    scopes = scope_list(required=False, help_text="By default, `read` and `write`.")


class NamedToken(TokenName):
    scopes = scope_list()
    id = serializers.CharField()
    token = serializers.CharField(help_text="Shown only now.")


class TokenSerializer(TokenName):
    id = serializers.CharField(source="digest")
    kind = serializers.CharField(help_text="`session` for a sign-in, `api` for a named token.")
    scopes = scope_list(help_text="Null is every power.")
    created_at = serializers.DateTimeField()
    used_at = serializers.DateTimeField(help_text="To the minute.")


class Session(Serializer):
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
    @operation("End the token in use", scope=None)
    def post(self) -> None:
        Token.objects.revoke(self.member, self.visit.token_digest)


class LogoutEverywhere(Endpoint):
    @operation("End all my tokens", scope=Scope.ACCOUNT)
    def post(self) -> None:
        Token.objects.revoke_all(self.member)


class MyTokens(Endpoint):
    @operation(
        "List my devices and named tokens",
        lists=TokenSerializer,
        role=Role.MEMBER,
        scope=Scope.ACCOUNT,
    )
    def get(self) -> Page[Token]:
        return page_of_list(Token.objects.of(self.member), self.window)

    @operation("Make a named token", body=NewToken, creates=NamedToken, scope=Scope.ACCOUNT)
    def post(self) -> Json:
        scopes = self.body.get(
            "scopes", [scope for scope in USUAL_SCOPES if self.visit.allows(scope)]
        )
        for scope in scopes:  # no token hands on more than it has
            self.visit.require(scope)
        if Scope.ACCOUNT in scopes and (self.visit.in_browser or "password" in self.body):
            confirm_owner(self.visit, self.body.get("password"))
        name = self.body["name"]
        token = Token.objects.issue_named(
            self.member, name, scopes, idempotency_key=self.idempotency_key
        ).token
        return {"id": digest(token), "token": token, "name": name.strip(), "scopes": scopes}


class MyToken(Endpoint):
    @operation("End one of my tokens", scope=Scope.ACCOUNT)
    def delete(self, token_id: str) -> None:
        Token.objects.revoke(self.member, token_id)


class BannedClosing(Credentials):
    erase = serializers.BooleanField(default=False, help_text="Also erase all that I wrote.")


class BannedEndpoint(Endpoint):
    """A banned member has no token, so these take the password."""

    authentication_classes = ()

    def banned_member(self) -> User:
        body = self.body
        user = Password.objects.authenticate(
            body["username"], body["password"], address=self.address
        )
        Token.objects.check_second_factor(user, body.get("code", ""))
        if not user.is_banned:
            raise Conflict(_("This account is not banned. Sign in instead."), "not_banned")
        return user


class WhileBanned(BannedEndpoint):
    @operation("Export a banned account's data", body=Credentials, returns=Export, role=None)
    def post(self) -> HttpResponse:
        return download(self.banned_member())

    @operation("Close a banned account, for good", body=BannedClosing, role=None)
    def delete(self) -> None:
        User.objects.close(self.banned_member(), self.body["erase"])
