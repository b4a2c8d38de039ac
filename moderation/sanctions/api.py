from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from accounts.serializers import Profile, SanctionSerializer
from yolonews.core.api.serializers import Paging, Serializer, text
from yolonews.core.audit import Entry
from yolonews.core.store.paging import Page

from ..log.api import LogEntry
from ..members.api import AccountChange, Confirmed
from ..members.models import Membership
from ..serializers import Explained, OptionalReason, Reason
from .models import Dossier


class DossierSerializer(Profile):
    base_source = "user"
    sanctions = SanctionSerializer(many=True, source="user.sanctions")
    invited_by = serializers.CharField(allow_null=True)
    invitees = serializers.ListField(child=serializers.CharField(), help_text="The newest 100.")
    terms_version = serializers.IntegerField(source="user.terms_version", allow_null=True)
    purging = serializers.BooleanField(help_text="The removal of all they did is under way.")


class SanctionedUser(Profile):
    sanctions = SanctionSerializer(many=True, help_text="Those still in force.")


class NewSanction(Reason, Explained):
    days = serializers.IntegerField(
        required=False, allow_null=True, help_text="A ban without days has no end."
    )


class UserFilter(Paging):
    email = text(required=False, help_text="For admins: instead, those who have this address.")


class Note(Serializer):
    text = text()


class SanctionedUsers(Endpoint):
    @operation(
        "List the users who were sanctioned, latest first",
        query=UserFilter,
        lists=SanctionedUser,
        role=Role.MODERATOR,
    )
    def get(self) -> Page[User]:
        if "email" in self.query:
            return Page(Membership.objects.with_address(self.member, self.query["email"]))
        return Dossier.objects.sanctioned(self.member, self.window)


class UserDossier(Confirmed):
    @operation("Read a user's standing", returns=DossierSerializer, role=Role.MODERATOR)
    def get(self, name: str) -> Dossier:
        return Dossier.objects.get(self.member, name)

    @operation(
        "Rename a member, or change their address",
        body=AccountChange,
        returns=DossierSerializer,
        role=Role.ADMIN,
    )
    def patch(self, name: str) -> Dossier:
        user = Membership.objects.change(self.member, self.confirmed_user(name), **self.body)
        return Dossier.objects.get(self.member, user.username)


class UserHistory(Endpoint):
    @operation(
        "List staff's actions on a user, and their notes", lists=LogEntry, role=Role.MODERATOR
    )
    def get(self, name: str) -> Page[Entry]:
        return Dossier.objects.history(self.member, User.objects.named(name), self.window)


class UserNotes(Endpoint):
    @operation("Add a private note", body=Note, creates=Note, role=Role.MODERATOR)
    def post(self, name: str) -> dict[str, str]:
        Dossier.objects.note(
            self.member, User.objects.named(name), **self.body, idempotency_key=self.idempotency_key
        )
        return self.body


class Block(Endpoint):
    kind = "block"

    @operation(
        "Impose this sanction", body=NewSanction, returns=DossierSerializer, role=Role.MODERATOR
    )
    def put(self, name: str) -> Dossier:
        Dossier.objects.impose(self.member, User.objects.named(name), self.kind, **self.body)
        return Dossier.objects.get(self.member, name)

    @operation("Lift this sanction", body=OptionalReason, role=Role.MODERATOR)
    def delete(self, name: str) -> None:
        Dossier.objects.lift(self.member, User.objects.named(name), self.kind, **self.body)


class Plonk(Block):
    kind = "plonk"


class Ban(Block):
    kind = "ban"


class ProfileClearing(Endpoint):
    @operation(
        "Empty a user's about text, and hide their Gravatar",
        body=OptionalReason,
        role=Role.MODERATOR,
    )
    def post(self, name: str) -> None:
        Dossier.objects.clear_profile(self.member, User.objects.named(name), **self.body)


class Purge(Endpoint):
    @operation(
        "Ban a spammer, and remove all that they did",
        body=Reason,
        returns=DossierSerializer,
        role=Role.MODERATOR,
    )
    def post(self, name: str) -> Dossier:
        Dossier.objects.start_purge(self.member, User.objects.named(name), **self.body)
        return Dossier.objects.get(self.member, name)
