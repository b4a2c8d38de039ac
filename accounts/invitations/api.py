from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, name_list, text
from yolonews.core.store.paging import Page, page_of_list

from ..http.api import Endpoint, operation
from ..models import Role, User
from ..serializers import Profile
from .models import Invitation, Mailed


class Duration(Serializer):
    days = serializers.IntegerField(required=False, allow_null=True, help_text="For staff.")


class NewInvitation(Duration):
    uses = serializers.IntegerField(required=False, help_text="For staff. By default, one.")


class OpenInvitation(Serializer):
    id = serializers.CharField()
    uses = serializers.IntegerField()
    left = serializers.IntegerField()
    mailed_to = text(help_text="A hint of the address that it was mailed to.")
    expires_at = serializers.DateTimeField()


class InvitationSerializer(OpenInvitation):
    code = serializers.CharField()
    url = serializers.URLField()


class AddressList(Duration):
    addresses = text(help_text="As pasted: on lines, or with commas, and with or without names.")


class MailedInvitations(Serializer):
    invited = name_list()
    skipped = name_list(help_text="Members, and those who have an open invitation.")


class MyInvitations(Endpoint):
    @operation("List the people I brought in", lists=Profile, role=Role.MEMBER)
    def get(self) -> Page[User]:
        return Invitation.objects.invitees(self.member, self.window)

    @operation("Issue an invitation", body=NewInvitation, creates=InvitationSerializer)
    def post(self) -> Invitation:
        return Invitation.objects.issue(
            self.member, **self.body, idempotency_key=self.idempotency_key
        )


class OpenInvitations(Endpoint):
    @operation("List my invitations that can still be used", lists=OpenInvitation, role=Role.MEMBER)
    def get(self) -> Page[Invitation]:
        return page_of_list(Invitation.objects.open_of(self.member), self.window)


class InvitationDetail(Endpoint):
    @operation("Withdraw an invitation")
    def delete(self, invitation_id: str) -> None:
        Invitation.objects.revoke(self.member, invitation_id)


class InvitationMail(Endpoint):
    @operation(
        "Invite people by mail", body=AddressList, returns=MailedInvitations, role=Role.ADMIN
    )
    def post(self) -> Mailed:
        return Invitation.objects.mail(self.member, **self.body)
