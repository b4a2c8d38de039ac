"""What an ActivityPub id stands for here, and the lanes in which work waits for each host."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar

from django.conf import settings

from posts.sections.models import Section
from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script

from . import keys

FIND = Script("federation/find")
CLAIM = Script("federation/claim")
RELEASE = Script("federation/release")
fsck.register("federation/fsck")

OWN_PATH = re.compile(r"/ap/(user|section|post|comment)s/([0-9]{1,14})")
# A lane whose worker has died is due again after this long.
LEASE_SECONDS = 15


def federates(section: Section | None) -> bool:
    """If the site does."""
    return section is None or section.federates


@dataclass(frozen=True)
class Copy:
    """A post or a comment in any state, without its words."""

    kind: str
    id: int
    post_id: int
    user_id: int
    section_id: int  # 0 for none
    address: str  # its id where it was first written, if that wasn't here
    activity_id: str
    time: float  # of its last edit there
    removed_there: str  # the name of the community whose moderators have removed it
    is_held: bool
    is_gone: bool

    @property
    def section(self) -> Section | None:
        return Section.objects.directory().get(self.section_id) if self.section_id else None


class Address:
    objects: ClassVar[AddressManager]


class AddressManager(Manager[Address]):
    def _find(self, address: str) -> dict[str, Any]:
        path = address.removeprefix(settings.SITE_URL)
        own = OWN_PATH.fullmatch(path) if path != address else None
        return FIND(address=address, known_as=own and f"{own[1]} {own[2]}") or {}

    def owner(self, address: str) -> tuple[str, int]:
        """A kind and an id, or an empty kind."""
        found = self._find(address)
        return found.get("kind", ""), found.get("id", 0)

    def copy(self, address: str) -> Copy | None:
        return self._as_copy(self._find(address))

    def item(self, kind: str, item_id: int) -> Copy | None:
        return self._as_copy(FIND(known_as=f"{kind} {item_id}") or {})

    def _as_copy(self, found: dict[str, Any]) -> Copy | None:
        return Copy(found["kind"], found["id"], **found["copy"]) if "copy" in found else None


class Lanes(Manager[None]):
    """One worker at a time has a host's lane, so its order is kept, and it holds up no other."""

    def __init__(self, direction: str) -> None:
        self.direction = direction

    def claim(self, count: int, held: Collection[str] = ()) -> list[str]:
        return list(
            CLAIM(direction=self.direction, count=count, held=list(held), seconds=LEASE_SECONDS)
        )

    def release(self, host: str, seconds: float) -> None:
        RELEASE(direction=self.direction, host=host, seconds=seconds)

    def first(self, host: str, count: int) -> list[str]:
        return list(store.pipelined(("LRANGE", keys.lane(self.direction, host), 0, count - 1))[0])


Address.objects = AddressManager()
