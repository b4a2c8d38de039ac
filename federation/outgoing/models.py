from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import orjson
from django.utils.translation import gettext_noop

from posts.lists import keys as list_keys
from posts.sections import keys as section_keys
from yolonews.core import clock, store
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.outages import as_refusal
from yolonews.core.store.scripts import Script

from .. import keys as lane_keys
from ..hosts import keys as host_keys
from ..hosts.models import Host
from ..protocol.addresses import is_address, is_own
from . import keys

DISPATCH = Script("federation/outgoing/dispatch")
RECORD = Script("federation/outgoing/record")

GIVES_UP_AFTER = 10 * clock.DAY
MAX_LETTERS = 500_000
MAX_WAITING = 50_000  # for one host
TOO_MANY_WAIT = gettext_noop("So many deliveries wait that newer ones are dropped, votes first.")
# These follow a group's activities. Others also need its posts boosted, and edits from their authors.
READS_GROUPS = dict.fromkeys(("lemmy", "piefed", "mbin", "kbin", "nodebb", "yolonews"), True)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Letter:
    """One thing that other servers are to be told. It becomes an activity for each form in which it is sent."""

    objects: ClassVar[LetterManager]

    id: str
    type: str
    undo: bool = False
    kind: str = ""  # of its item; or, in an answer to a follow, of its actor
    item: int = 0
    group: int = 0
    actor: int = 0
    named: tuple[int, ...] = ()  # remote users whom its item mentions
    moved: bool = (
        False  # from one public group to another, which is no news to its author's followers
    )
    original: str = ""  # the id of the remote author's activity that is passed on
    address: str = ""  # a remote item's id, which an erasure takes from the item
    # For a remote vote that is passed on, and for follows:
    activity: str = ""
    undone: str = ""
    # A follower, or a mirrored community:
    peer: str = ""
    inbox: str = ""
    erases: bool = False

    @property
    def time(self) -> float:
        return int(self.id.partition("-")[0]) / 1000

    @property
    def is_vote(self) -> bool:
        return self.type in ("Like", "Dislike")


Recipients = dict[str, list[str]]  # by inbox, the forms


def _order(letter_id: str) -> list[int]:
    return list(map(int, letter_id.split("-")))


class LetterManager(Manager[Letter]):
    def _read(self, start: str, end: str, count: int) -> list[Letter]:
        entries = store.pipelined(("XRANGE", keys.letters(), start, end, "COUNT", count))[0]
        return [Letter(id_, **orjson.loads(text)) for id_, (_name, text) in entries]

    def fetch(self, letter_id: str) -> Letter | None:
        return next(iter(self._read(letter_id, letter_id, 1)), None)

    def dispatch(self, recipients: Callable[[Letter], Recipients]) -> bool:
        """Puts the next letters into their hosts' lanes. If it is cut off, some come twice, which peers expect."""
        after = store.pipelined(("GET", keys.dispatched_letter()))[0] or "0-0"
        letters = self._read(f"({after}", "+", 100)
        entries: list[dict[str, Any]] = []
        for letter in letters:
            entries += self._entries(letter, recipients)
            if len(entries) >= 200 or letter is letters[-1]:
                *steps, last = list(batches(entries, 200)) or [[]]
                is_mine = all(DISPATCH(after=after, entries=step) for step in steps)
                if not (is_mine and DISPATCH(after=after, entries=last, upto=letter.id)):
                    break
                after, entries = letter.id, []
        return bool(letters)

    def _entries(
        self, letter: Letter, recipients: Callable[[Letter], Recipients]
    ) -> Iterator[dict[str, Any]]:
        try:
            found = recipients(letter)
        except Exception as error:
            if getattr(as_refusal(error), "status", 0) == 503:
                raise
            logger.exception("Letter %s has no recipients.", letter.id)
            return
        for inbox, forms in found.items():
            if is_address(inbox) and not is_own(inbox):
                yield {
                    "letter": letter.id,
                    "is_vote": letter.is_vote,
                    "is_edit": letter.type == "Update",
                    "inbox": inbox,
                    "forms": forms,
                }

    def record(
        self, host: str, entry: str, answered: bool = False, error: str = "", retry: bool = False
    ) -> float:
        """Gives the seconds that the lane should rest."""
        return float(
            RECORD(host=host, entry=entry, answered=answered, error=error or None, retry=retry)
        )

    def every_inbox(self) -> list[str]:
        return [
            inbox
            for hosts in batches(Host.objects.names(), 500)
            for inbox in store.pipelined(
                *(("HGET", host_keys.host(host), "inbox") for host in hosts)
            )
            if inbox
        ]

    def pinned_ids(self, section_id: int) -> list[int]:
        """Those of the whole site too."""
        ids = {
            *self.redis.smembers(section_keys.section_pins(section_id)),
            *self.redis.hkeys(list_keys.pins()),
        }
        return sorted(map(int, ids), reverse=True)

    def trim(self) -> None:
        """Drops the letters that no lane needs any more."""
        if not (dispatched := self.redis.get(keys.dispatched_letter())):
            return
        needed = [dispatched]
        for hosts in batches(self.redis.zrange(lane_keys.due_lanes("out"), 0, -1), 500):
            firsts = store.pipelined(
                *(("LINDEX", lane_keys.lane("out", host), 0) for host in hosts)
            )
            needed += [entry.split()[0] for entry in firsts if entry]
        too_old = f"{int((clock.now() - GIVES_UP_AFTER - clock.DAY) * 1000)}-0"
        oldest = max(min(needed, key=_order), too_old, key=_order)
        self.redis.xtrim(keys.letters(), minid=oldest, approximate=False)


Letter.objects = LetterManager()
