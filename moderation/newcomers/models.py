"""Who came with whom: rings of new accounts that vote for each other, and the tree of invitations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings

from accounts.invitations.models import Invitation
from accounts.models import User
from accounts.trust.models import Probation
from posts.votes.member_data import WITHDRAW
from yolonews.core import clock
from yolonews.core.member_data import BATCH_SIZE
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.paging import Window
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason

NEWEST_ACCOUNTS = 500
VOTES_READ = 200  # of each
TREE_SIZE = 500


@dataclass(frozen=True)
class Ring:
    objects: ClassVar[RingManager]

    usernames: list[str]
    vote_count: int


@dataclass(frozen=True)
class TreeEntry:
    username: str
    depth: int
    is_banned: bool


READ_VOTES = Script("moderation/newcomers/read_votes")
LOG_UNDOING = Script("moderation/newcomers/log_undoing")


def _votes_among(users: list[User], viewer: User) -> dict[int, list[tuple[int, int]]]:
    """By voter, each item with its author."""
    ids = {user.id for user in users}
    votes = {
        id_: [
            (item, author)
            for item, author in READ_VOTES(user=id_, count=VOTES_READ, viewer=viewer.id)
            if author in ids
        ]
        for id_ in ids
    }
    return {voter: found for voter, found in votes.items() if found}


class RingManager(Manager[Ring]):
    def find(self, moderator: User) -> list[Ring]:
        moderator.require_moderator()
        since = clock.now() - settings.NETWORK_LIFETIME
        newest = User.objects.newest(NEWEST_ACCOUNTS)[::-1]
        users = [
            u
            for u in newest
            if u.is_newcomer and u.created_time > since and not (u.is_vouched or u.is_banned)
        ]
        groups: dict[str | int, list[User]] = defaultdict(list)
        for user, network in zip(users, Probation.objects.networks_of(users), strict=True):
            for shared in filter(None, (network, user.invited_by)):
                groups[shared].append(user)  # type: ignore[index]
        rings = {}
        for group in groups.values():
            if len(group) > 1 and len(votes := _votes_among(group, moderator)) > 1:
                involved = {*votes, *(author for cast in votes.values() for _item, author in cast)}
                names = [user.username for user in group if user.id in involved]
                rings[tuple(names)] = Ring(names, sum(map(len, votes.values())))
        return list(rings.values())

    def undo(self, moderator: User, usernames: Iterable[str], reason: str = "") -> None:
        """Withdraws the votes that these accounts gave each other."""
        moderator.require_moderator()
        reason = checked_reason(reason)
        users = [user for user in map(User.objects.named, usernames) if user.is_newcomer]
        votes = _votes_among(users, moderator)
        for voter, cast in votes.items():
            for ids in batches((str(item) for item, _author in cast), BATCH_SIZE):
                WITHDRAW(user=voter, ids=ids)
        if votes:
            LOG_UNDOING(actor=moderator.id, users=list(votes), reason=reason)


def invitation_tree(moderator: User, user: User) -> list[TreeEntry]:
    """The line of those who led to this user, and then all who came through them, in reading order."""
    moderator.require_moderator()
    line = [user]
    while len(line) < TREE_SIZE and (host := User.objects.fetch(line[0].invited_by)):
        line.insert(0, host)
    entries = [
        TreeEntry(each.username, depth, each.is_banned) for depth, each in enumerate(line[:-1])
    ]
    stack = [(user, len(entries))]
    while stack and len(entries) < TREE_SIZE:
        host, depth = stack.pop()
        entries.append(TreeEntry(host.username, depth, host.is_banned))
        stack += [
            (guest, depth + 1)
            for guest in Invitation.objects.invitees(host, Window(limit=TREE_SIZE))
        ]
    return entries


Ring.objects = RingManager()
