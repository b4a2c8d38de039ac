from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role, User
from accounts.trust.models import Probation
from yolonews.core.api.serializers import Serializer, text
from yolonews.core.store.paging import Page, page_of_list

from ..serializers import OptionalReason
from .models import NEWEST_ACCOUNTS, Ring, TreeEntry, invitation_tree


class VoteRing(Serializer):
    usernames = serializers.ListField(child=text())
    vote_count = serializers.IntegerField()


class Undoing(OptionalReason):
    usernames = serializers.ListField(child=text(), max_length=NEWEST_ACCOUNTS)


class Invited(Serializer):
    username = serializers.CharField()
    depth = serializers.IntegerField()
    is_banned = serializers.BooleanField()


class Rings(Endpoint):
    @operation(
        "List groups of new accounts that vote for each other", lists=VoteRing, role=Role.MODERATOR
    )
    def get(self) -> Page[Ring]:
        return page_of_list(Ring.objects.find(self.member), self.window)

    @operation(
        "Undo the votes that these accounts gave each other", body=Undoing, role=Role.MODERATOR
    )
    def post(self) -> None:
        Ring.objects.undo(self.member, **self.body)


class InvitationTree(Endpoint):
    @operation("List who invited a user, and whom they brought", lists=Invited, role=Role.MODERATOR)
    def get(self, username: str) -> Page[TreeEntry]:
        return page_of_list(invitation_tree(self.member, User.objects.named(username)), self.window)


class Vouching(Endpoint):
    @operation("End a user's probation", body=OptionalReason, role=Role.MODERATOR)
    def put(self, username: str) -> None:
        Probation.objects.vouch(self.member, User.objects.named(username), True, **self.body)

    @operation("Stop vouching for a user", body=OptionalReason, role=Role.MODERATOR)
    def delete(self, username: str) -> None:
        Probation.objects.vouch(self.member, User.objects.named(username), False, **self.body)


class InvitingRight(Endpoint):
    @operation("Let a user invite people again", body=OptionalReason, role=Role.MODERATOR)
    def put(self, username: str) -> None:
        Probation.objects.let_invite(self.member, User.objects.named(username), True, **self.body)

    @operation("Stop a user from inviting people", body=OptionalReason, role=Role.MODERATOR)
    def delete(self, username: str) -> None:
        Probation.objects.let_invite(self.member, User.objects.named(username), False, **self.body)


class Bot(Endpoint):
    @operation("Mark an account as a bot", body=OptionalReason, role=Role.ADMIN)
    def put(self, username: str) -> None:
        Probation.objects.mark_as_bot(self.member, User.objects.named(username), True, **self.body)

    @operation("Mark an account as a person", body=OptionalReason, role=Role.ADMIN)
    def delete(self, username: str) -> None:
        Probation.objects.mark_as_bot(self.member, User.objects.named(username), False, **self.body)
