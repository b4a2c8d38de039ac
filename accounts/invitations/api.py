from rest_framework import serializers

from yolonews.core.api.serializers import Serializer
from yolonews.core.store.paging import Page

from ..http.api import Endpoint, operation
from ..models import Role, User
from ..serializers import Profile
from .models import Invitation


class InvitationSerializer(Serializer):
    code = serializers.CharField()
    url = serializers.URLField()
    expires_at = serializers.DateTimeField()


class MyInvitations(Endpoint):
    @operation("List the people I brought in", lists=Profile, role=Role.MEMBER)
    def get(self) -> Page[User]:
        return Invitation.objects.invitees(self.member, self.window)

    @operation("Issue an invitation, good for one person", creates=InvitationSerializer)
    def post(self) -> Invitation:
        return Invitation.objects.issue(self.member, idempotency_key=self.idempotency_key)
