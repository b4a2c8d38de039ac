from rest_framework import serializers

from yolonews.core.api.shapes import Shape
from yolonews.core.paging import Page

from ..entrances.api import Endpoint, operation
from ..models import Role, User
from ..shapes import Profile
from .models import Invitation


class InvitationShape(Shape):
    code = serializers.CharField()
    url = serializers.URLField()
    expires_at = serializers.DateTimeField()


class MyInvitations(Endpoint):
    @operation("List the people I brought in", lists=Profile, role=Role.MEMBER)
    def get(self) -> Page[User]:
        return Invitation.objects.invitees(self.member, self.window)

    @operation("Issue an invitation, good for one person", creates=InvitationShape)
    def post(self) -> Invitation:
        return Invitation.objects.issue(self.member, idempotency_key=self.idempotency_key)
