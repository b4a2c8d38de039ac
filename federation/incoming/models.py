from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import orjson
from django.utils.translation import gettext_noop

from posts import keys as post_keys
from posts.comments import keys as comment_keys
from posts.sections.models import Section
from yolonews.core import clock, store
from yolonews.core.caching import Topic
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script

from ..models import Address, Copy
from ..protocol.documents import Document
from . import keys

TAKE = Script("federation/incoming/take")
FINISH = Script("federation/incoming/finish")
EARLIER_VOTE = Script("federation/incoming/earlier_vote")
RETRY = Script("federation/incoming/retry")
SET_DELETED = Script("federation/incoming/set_deleted", changes=[Topic.POSTS])
MODERATE = Script("federation/incoming/moderate", changes=[Topic.POSTS])

MAX_HOSTS = 50_000
MAX_WAITING_BYTES = 32 * 2**20  # in lanes, and as much again parked; one host gets a quarter
TOO_MANY_PARKED = gettext_noop(
    "So many of its activities wait for something that newer ones are dropped."
)
PARKED_FOR = 3 * clock.DAY


def mark_of(*parts: str) -> str:
    return digest(" ".join(parts))[:16]


@dataclass(frozen=True)
class Incoming:
    """An activity whose sender has been verified. If that is a group, it is what the group announced."""

    objects: ClassVar[IncomingManager]

    sender: str
    fields: dict[str, Any]
    is_announced: bool = False
    time: float = field(default_factory=clock.now)
    number: int = 0

    @property
    def activity(self) -> Document:
        return Document(self.fields)


@dataclass
class Outcome:
    """What is stored in the step that takes an activity out of its lane."""

    marks: list[str] = field(default_factory=list)
    unmarks: list[str] = field(default_factory=list)
    vote_times: dict[str, str] = field(default_factory=dict)
    letters: list[dict[str, Any]] = field(default_factory=list)
    error: str | None = None


class IncomingManager(Manager[Incoming]):
    def take(self, host: str, activities: list[Incoming], is_contact: bool = True) -> None:
        entries = [
            {name: value for name, value in vars(each).items() if name != "number"}
            for each in activities
        ]
        TAKE(
            host=host,
            entries=[orjson.dumps(entry).decode() for entry in entries],
            is_contact=is_contact,
        )

    def read(self, entry: str) -> Incoming:
        return Incoming(**orjson.loads(entry))

    def is_marked(self, mark: str, *hosts: str) -> bool:
        return any(
            store.pipelined(*(("ZSCORE", keys.seen_activities(host), mark) for host in hosts))
        )

    def earlier_vote(self, voter_id: int, item: Copy, mark: str, host: str) -> tuple[int, float]:
        value, time = EARLIER_VOTE(voter=voter_id, id=item.id, host=host, mark=mark)
        return int(value), float(time)

    def finish(self, host: str, entry: str, outcome: Outcome) -> None:
        FINISH(host=host, entry=entry, **vars(outcome))

    def park(
        self, host: str, entry: str, outcome: Outcome, seconds: float = 0, awaits: str = ""
    ) -> None:
        """It is tried again ever less often, or as soon as the item that it `awaits` is shown."""
        incoming = self.read(entry)
        if (age := clock.now() - incoming.time) > PARKED_FOR:
            return self.finish(host, entry, outcome)
        park = {
            "number": incoming.number,
            "entry": entry,
            "seconds": seconds or min(max(age, 30), 6 * clock.HOUR),
        }
        FINISH(
            host=host,
            entry=entry,
            **vars(replace(outcome, letters=[])),
            park=park | ({"awaits": awaits} if awaits else {}),
        )
        return None

    def retry_due(self) -> bool:
        return bool(RETRY())

    def set_deleted(self, item: Copy, deleted: bool, activity_id: str) -> None:
        SET_DELETED(id=item.id, deleted=deleted, activity=activity_id or None)

    def moderate(
        self, action: str, is_on: bool, by: str | None, reason: str, **target: Any
    ) -> None:
        MODERATE(action=action, is_on=is_on, by=by, reason=reason, **target)

    def written_in(self, section: Section, user_id: int) -> Iterator[Copy]:
        for kind, index in (
            ("post", post_keys.user_posts),
            ("comment", comment_keys.user_comments),
        ):
            for item_id, _time in self.redis.zscan_iter(index(user_id), count=200):
                if (
                    item := Address.objects.item(kind, int(item_id))
                ) and item.section_id == section.id:
                    yield item


Incoming.objects = IncomingManager()
