"""What features keep about a member, for the export, for closing an account, and for a purge.

A feature says so in its `member_data.py`, with a class that it registers here.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from .discovery import feature_modules
from .store.keyspace import Key
from .store.manager import Manager, batches

Json = dict[str, Any]

# How many records one script changes, so that other requests get their turn.
BATCH_SIZE = 25


class ClosedAccount(NamedTuple):
    id: int
    name: str  # the meaningless one that it has now
    former_name: str
    erase: bool  # whether what they wrote goes too


class Spammer(NamedTuple):
    id: int
    name: str
    moderator_name: str


class MemberData(Manager[None]):
    """A worker runs `erase` and `purge`. Both must be safe to repeat, since it may be cut off."""

    # Every key that is named after a member, or holds their id or name, is in one of these three.
    covers: ClassVar[Sequence[Key]] = ()  # the methods below, or closing itself, see to these
    deleted_at_closing: ClassVar[Sequence[Key]] = ()  # by user id, in the step that closes it
    left_alone: ClassVar[Mapping[Key, str]] = {}  # each with the reason

    # For the API's schema: the name of each part of the export, with a DRF field.
    exports: ClassVar[Mapping[str, Any]] = {}
    are_messages: ClassVar[bool] = False  # a token needs the scope `messages` for these parts
    runs_last: ClassVar[bool] = False

    def export(self, user: Any) -> Json:
        """The parts in `exports`. Where several features give the same list, it is joined."""
        return {}

    def erase(self, account: ClosedAccount) -> None:
        pass

    def purge(self, spammer: Spammer) -> None:
        pass

    def ids_in(self, *sorted_sets: str) -> Iterator[list[str]]:
        """In batches. An id may come twice."""
        for key in sorted_sets:
            yield from batches(
                (id_ for id_, _ in self.redis.zscan_iter(key, count=200)), BATCH_SIZE
            )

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


def export(user: Any) -> Json:
    parts: Json = {}
    for feature in features():
        for name, part in feature.export(user).items():
            parts[name] = parts[name] + part if name in parts else part
    return parts


def keys_to_delete(user_id: int) -> list[str]:
    return [key(user_id) for feature in features() for key in feature.deleted_at_closing]


def erase(account: ClosedAccount) -> None:
    for feature in features():
        feature.erase(account)


def purge(spammer: Spammer) -> None:
    for feature in features():
        feature.purge(spammer)
