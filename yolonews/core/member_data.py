"""What features keep about a member, for the export, for closing an account, and for a purge.

A feature says so in its `member_data.py`, with a class that it registers here.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar, NamedTuple, TypeVar

from .discovery import feature_modules
from .store.keyspace import Key
from .store.manager import Manager, Record, batches

Json = dict[str, Any]

# How many records one script changes, so that other requests get their turn.
BATCH_SIZE = 25


class ClosedAccount(NamedTuple):
    id: int
    name: str  # the meaningless one that it has now
    former_name: str
    erase: bool  # whether what they wrote goes too

    @property
    def is_remote(self) -> bool:
        return "@" in self.former_name


class Renamed(NamedTuple):
    id: int
    name: str
    former_name: str


class Spammer(NamedTuple):
    id: int
    name: str
    moderator_name: str


class MemberData(Manager[None]):
    """A worker runs `erase`, `rename` and `purge`. They must be safe to repeat, since it may be cut off."""

    # Every key that is named after a member, or holds their id or name, is in one of these three.
    covers: ClassVar[Sequence[Key]] = ()  # the methods below, or closing itself, see to these
    deleted_at_closing: ClassVar[Sequence[Key]] = ()  # by user id, in the step that closes it
    left_alone: ClassVar[Mapping[Key, str]] = {}  # each with the reason

    # For the API's schema: the name of each part of the export, with a DRF field.
    exports: ClassVar[Mapping[str, Any]] = {}
    runs_last: ClassVar[bool] = False
    # Then `erase` is skipped for remote accounts, which are closed by the thousand.
    scans_the_site: ClassVar[bool] = False

    def export(self, user: Any) -> Json:
        """The parts in `exports`. Where several features give the same list, it is joined.

        A list that can be long is an iterator, which reads a little at a time.
        """
        return {}

    def export_without_messages(self, user: Any) -> Json:
        """For a token that lacks the scope to read private messages."""
        return self.export(user)

    def erase(self, account: ClosedAccount) -> None:
        pass

    def rename(self, account: Renamed) -> None:
        pass

    def purge(self, spammer: Spammer) -> None:
        pass

    def ids_in(self, *sorted_sets: str) -> Iterator[list[str]]:
        """In batches. An id may come twice."""
        for key in sorted_sets:
            yield from batches(
                (id_ for id_, _ in self.redis.zscan_iter(key, count=200)), BATCH_SIZE
            )

    def records_in(self, key: Key, *sorted_sets: str) -> Iterator[Record]:
        """The hashes of the ids in them, oldest first."""
        ids = sorted({int(id_) for batch in self.ids_in(*sorted_sets) for id_ in batch})
        for batch in batches(ids, BATCH_SIZE):
            yield from self.read_hashes(map(key, batch))

    def in_batches(self, items: Iterable[str]) -> Iterator[list[str]]:
        return batches(items, BATCH_SIZE)


Registered = TypeVar("Registered", bound=type[MemberData])

_registered: list[MemberData] = []


def register(feature: Registered) -> Registered:
    _registered.append(feature())
    return feature


def features() -> list[MemberData]:
    feature_modules("member_data")
    return sorted(_registered, key=lambda feature: (feature.runs_last, type(feature).__module__))


def export(user: Any, with_messages: bool = True) -> Json:
    parts: Json = {}
    for feature in features():
        read = feature.export if with_messages else feature.export_without_messages
        for name, part in read(user).items():
            parts[name] = chain(parts[name], part) if name in parts else part
    return parts


def read_whole(part: object) -> object:
    if isinstance(part, dict):
        return {name: read_whole(each) for name, each in part.items()}
    return list(map(read_whole, part)) if isinstance(part, Iterator) else part


def keys_to_delete(user_id: int) -> list[str]:
    return [key(user_id) for feature in features() for key in feature.deleted_at_closing]


def erase(account: ClosedAccount) -> None:
    for feature in features():
        if not (account.is_remote and feature.scans_the_site):
            feature.erase(account)


def rename(account: Renamed) -> None:
    for feature in features():
        feature.rename(account)


def purge(spammer: Spammer) -> None:
    for feature in features():
        feature.purge(spammer)
