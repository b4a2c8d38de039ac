from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from django.core.cache import cache

from accounts import keys as account_keys
from accounts.models import User
from yolonews.core import clock, store
from yolonews.core.store.manager import Manager, Record, as_record, batches, digest
from yolonews.core.store.scripts import Script

from ..hosts import keys as host_keys
from ..models import Address
from ..protocol.addresses import host_of, is_own, own, own_host
from ..protocol.documents import RemoteActor
from . import keys

SET_KEYS = Script("federation/actors/set_keys")
ADMIT = Script("federation/actors/admit")
FOLLOW = Script("federation/actors/follow")
UNFOLLOW = Script("federation/actors/unfollow")
SET_REACH = Script("federation/actors/set_reach")

REMEMBERED_SECONDS = 2 * clock.DAY
# A stranger's keys count against no host's room, so they stay only until a worker has had them.
STRANGER_SECONDS = 300


@dataclass(frozen=True)
class Actor:
    """A member, a section or the site as other servers know them; or a remote user."""

    objects: ClassVar[ActorManager]

    kind: str
    number: int
    stored_id: str = ""
    inbox: str = ""  # only a remote user has one
    public_key: str = ""
    private_key: str = field(default="", repr=False)

    @classmethod
    def from_record(cls, kind: str, number: int, record: Record) -> Actor:
        return cls(
            kind,
            number,
            *(record.get(name, "") for name in ("id", "inbox", "public_key", "private_key")),
        )

    @property
    def has_moved(self) -> bool:
        """It was imported, but not under its old domain, so it is a new one."""
        return bool(self.stored_id) and not (self.inbox or is_own(self.stored_id))

    @property
    def path(self) -> str:
        """Under which its collections are."""
        return own("ap_site") if self.kind == "site" else own(f"ap_{self.kind}", self.number)

    @property
    def id(self) -> str:
        return self.stored_id if self.stored_id and not self.has_moved else self.path

    @property
    def key_id(self) -> str:
        return f"{self.id}#main-key"


class ActorManager(Manager[Actor]):
    def get(self, kind: str, number: int) -> Actor:
        questions = [("HGETALL", keys.actor(kind, number)), ("HGETALL", keys.closed_actor(number))]
        present, closed = store.pipelined(*questions)
        return Actor.from_record(
            kind, number, as_record(present or (closed if kind == "user" else []))
        )

    def site(self) -> Actor:
        """It fetches, follows mirrored communities, and acts for all moderators."""
        return self.get("site", 0)

    def with_keys(self, actor: Actor) -> Actor:
        if actor.private_key:
            return actor
        from ..protocol.signatures import new_key_pair  # here, since `cryptography` is large

        return Actor.from_record(
            actor.kind,
            actor.number,
            SET_KEYS(kind=actor.kind, id=actor.number, pair=new_key_pair()),
        )

    def inboxes_of_followers(self, actor: Actor) -> list[str]:
        if actor.has_moved:
            return []
        return [
            inbox
            for inbox, _count in self.redis.hscan_iter(
                keys.follower_inboxes(actor.kind, actor.number), count=1000
            )
        ]

    def count_followers(self, actor: Actor) -> int:
        return (
            0
            if actor.has_moved
            else int(self.redis.hlen(keys.remote_followers(actor.kind, actor.number)))
        )

    def follow(self, actor: Actor, follower: RemoteActor, activity_id: str) -> None:
        if actor.has_moved:  # those who followed it under its old domain must not count again
            self.drop_followers(actor)
            self.redis.hdel(keys.actor(actor.kind, actor.number), "id")
        FOLLOW(
            kind=actor.kind,
            id=actor.number,
            follower=follower.id,
            inbox=follower.inbox,
            activity=activity_id,
        )

    def unfollow(self, actor: Actor, follower_id: str) -> None:
        UNFOLLOW(kind=actor.kind, id=actor.number, followers=[follower_id])

    def drop_followers(self, actor: Actor) -> None:
        entries = self.redis.hscan_iter(keys.remote_followers(actor.kind, actor.number), count=200)
        for followers in batches((follower for follower, _inbox in entries), 200):
            UNFOLLOW(kind=actor.kind, id=actor.number, followers=followers)


class Peer:
    """Someone on another server. They get an account here once they write, vote or report."""

    objects: ClassVar[PeerManager]


def _cache_key(address: str) -> str:
    return f"peer:{digest(address)}"


class PeerManager(Manager[Peer]):
    def remembered(self, address: str) -> RemoteActor | None:
        found = cache.get(_cache_key(address))
        return found and RemoteActor(**found)

    def remember(self, peer: RemoteActor, is_stranger: bool = False) -> None:
        cache.set(
            _cache_key(peer.id),
            vars(peer),
            STRANGER_SECONDS if is_stranger else REMEMBERED_SECONDS,
        )

    def account(self, address: str) -> User | None:
        kind, number = Address.objects.owner(address)
        user = User.objects.get(number) if kind == "user" else None
        # A member who moved in from elsewhere is not spoken for by their old server.
        return user if user and (user.is_remote or user.status == "closed") else None

    def admit(self, peer: RemoteActor) -> User:
        cache.touch(_cache_key(peer.id), REMEMBERED_SECONDS)
        return User.objects.get(ADMIT(address=peer.id, name=peer.name, inbox=peer.inbox))

    def is_known(self, address: str) -> bool:
        return self.has_ties(address) or bool(self.remembered(address))

    def has_ties(self, address: str) -> bool:
        follows = self.redis.zlexcount(
            host_keys.host_follows(host_of(address)), f"[{address} ", f"({address} ~"
        )
        return bool(follows or self.account(address))

    def forget(self, address: str, erase: bool) -> None:
        """They have deleted their account there."""
        cache.delete(_cache_key(address))
        while UNFOLLOW(leaver=address):
            pass
        if (user := self.account(address)) and user.is_remote:
            User.objects.close(user, erase)


@dataclass(frozen=True)
class Reach:
    """How far a member lets their account go beyond this site."""

    objects: ClassVar[ReachManager]

    handle: str
    followable: bool
    shares_votes: bool
    follower_count: int


class ReachManager(Manager[Reach]):
    def of(self, user: User) -> Reach:
        unfollowable, keeps_votes = self.redis.hmget(
            account_keys.user(user.id), "unfollowable", "keepsVotes"
        )
        followers = Actor.objects.count_followers(Actor.objects.get("user", user.id))
        return Reach(f"{user.username}@{own_host()}", not unfollowable, not keeps_votes, followers)

    def update(
        self, user: User, followable: bool | None = None, shares_votes: bool | None = None
    ) -> Reach:
        choices = {"unfollowable": followable, "keepsVotes": shares_votes}
        SET_REACH(
            actor=user.id,
            flags={name: not is_on for name, is_on in choices.items() if is_on is not None},
        )
        if followable is not None and not followable:
            self.drop_followers(user.id)
        return self.of(user)

    def drop_followers(self, user_id: int) -> None:
        Actor.objects.drop_followers(Actor("user", user_id))


Actor.objects = ActorManager()
Peer.objects = PeerManager()
Reach.objects = ReachManager()
