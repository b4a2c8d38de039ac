from rest_framework import serializers

from yolonews.core.api.serializers import Json, Serializer, optional_text, text

from ..http.access import confirm_owner, require_fresh_sign_in
from ..http.api import Endpoint, operation
from ..serializers import OwnersProof
from ..tokens.models import Scope
from .models import TwoFactor


class TwoFactorSecret(Serializer):
    secret = serializers.CharField()
    uri = serializers.CharField(help_text="What the QR code holds.")


class Code(Serializer):
    code = text()


class Enrolment(Code):
    secret = text()
    password = optional_text()


class CodeAndProof(Code, OwnersProof):
    pass


class RecoveryCodes(Serializer):
    recovery_codes = serializers.ListField(child=serializers.CharField())


class MyTwoFactor(Endpoint):
    @operation(
        "Make a secret for an authenticator app; nothing is stored",
        returns=TwoFactorSecret,
        scope=Scope.ACCOUNT,
    )
    def post(self) -> TwoFactor:
        return TwoFactor(self.member.username, self.visit.site.name)

    @operation(
        "Turn two-factor sign-in on, ending my other tokens",
        body=Enrolment,
        returns=RecoveryCodes,
        scope=Scope.ACCOUNT,
    )
    def put(self) -> Json:
        require_fresh_sign_in(self.visit)
        return {
            "recovery_codes": TwoFactor.objects.enable(
                self.member, **self.body, keep_token=self.visit.token_digest
            )
        }

    @operation("Turn it off", body=CodeAndProof, scope=Scope.ACCOUNT)
    def delete(self) -> None:
        confirm_owner(self.visit, self.body.get("password"))
        TwoFactor.objects.disable(self.member, self.body["code"])
