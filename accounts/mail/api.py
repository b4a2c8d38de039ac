from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, text

from ..http.api import Endpoint, operation
from ..tokens.models import Scope
from .models import Mail


class MailedToken(Serializer):
    token = text(help_text="The last part of the mailed link.")


class NewPassword(MailedToken):
    password = text()
    unlink = serializers.ListField(
        child=text(), required=False, help_text="Providers to unlink, of those that the mail lists."
    )


class ResetRequest(Serializer):
    email = text(help_text="Or a username.")


class MyConfirmation(Endpoint):
    @operation("Send the confirmation mail again", scope=Scope.ACCOUNT)
    def post(self) -> None:
        Mail.objects.ask_for_confirmation(self.member)


class ConfirmEmail(Endpoint):
    authentication_classes = ()

    @operation("Confirm an email address, or approve its replacement", body=MailedToken, role=None)
    def post(self) -> None:
        Mail.objects.confirm(self.body["token"])


class PasswordReset(Endpoint):
    authentication_classes = ()

    @operation(
        "Ask for a reset link; the answer is the same for anyone", body=ResetRequest, role=None
    )
    def post(self) -> None:
        Mail.objects.ask_for_reset(self.body["email"], address=self.address)

    @operation("Set a new password, ending every token", body=NewPassword, role=None)
    def put(self) -> None:
        Mail.objects.reset_password(**self.body)
