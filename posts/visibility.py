"""The one rule for who sees a post or a comment, and how. Scripts have the same table, in `lua/includes/visibility.lua`.

It has two steps. For anyone whom its section doesn't admit, an item doesn't exist. Among the rest, its state decides.
"""

from collections.abc import Collection, Mapping
from enum import IntEnum, StrEnum
from functools import cache
from typing import NamedTuple, Protocol

from accounts.models import User

from .sections.models import Section

Stored = Mapping[str, str | None]


class State(StrEnum):
    DRAFT = "draft"
    CANDIDATE = "candidate"
    PUBLISHED = "published"
    REFUSED = "refused"
    DISCARDED = "discarded"
    HELD = "held"
    SCHEDULED = "scheduled"


class Audience(IntEnum):
    """Each is a part of the one before."""

    EVERYONE = 0  # whom its section admits
    MEMBERS = 1
    WRITERS = 2  # its author, and those who wrote in an article
    STAFF = 3  # and its section's moderators
    NOBODY = 4


EVERYONE, MEMBERS, WRITERS, STAFF, NOBODY = Audience


class Access(NamedTuple):
    page: Audience = EVERYONE  # for anyone else, it doesn't exist
    words: Audience = EVERYONE  # the rest get a stub, without words or author
    thread: Audience = EVERYONE  # who reads the comments on it

    @property
    def is_gone(self) -> bool:
        """Then all get a stub; staff read a removed item on their own pages."""
        return self.words >= STAFF


# By stored field and value. Where several apply to an item, the narrowest audience counts.
RULES = {
    "state": {
        State.DRAFT: Access(MEMBERS, MEMBERS, MEMBERS),
        State.CANDIDATE: Access(WRITERS, WRITERS, WRITERS),
        State.REFUSED: Access(WRITERS, WRITERS, WRITERS),
        State.DISCARDED: Access(WRITERS, WRITERS, WRITERS),
        State.HELD: Access(WRITERS, WRITERS, WRITERS),
        State.SCHEDULED: Access(WRITERS, WRITERS, WRITERS),
    },
    "deleted": {"1": Access(words=NOBODY)},
    "removed": {"1": Access(words=STAFF)},
    "threadRemoved": {"1": Access(thread=STAFF)},
}
FIELDS = (*RULES, "section", "reach")


class Written(Protocol):
    @property
    def section(self) -> Section | None: ...
    @property
    def user_id(self) -> int: ...
    @property
    def writer_ids(self) -> Collection[int]: ...


@cache
def _access(*values: str | None) -> Access:
    rules: list[Mapping[str, Access]] = list(RULES.values())  # type: ignore[arg-type]
    found = (rule.get(value or "", Access()) for rule, value in zip(rules, values, strict=True))
    return Access(*map(max, zip(*found, strict=True)))


def of_post(post: Stored) -> Access:
    return _access(*map(post.get, RULES))


def of_comment(comment: Stored) -> Access:
    """By itself; `shows_thread` says what its post adds. One that has been public keeps its place, for its replies."""
    access = of_post(comment)
    if access.page is EVERYONE or comment.get("neverShown") == "1":
        return access
    return access._replace(page=EVERYONE)


def is_shown(item: Stored) -> bool:
    return of_post(item).words is EVERYONE


def admits(section: Section | None, viewer: User | None) -> bool:
    return section is None or section.admits(viewer)


def includes(audience: Audience, viewer: User | None, item: Written) -> bool:
    if item.section and not item.section.admits(viewer):
        return False
    if audience is EVERYONE or viewer is None:
        return audience is EVERYONE
    if viewer.may_moderate(item.section.id if item.section else None):
        return audience <= STAFF
    has_written = viewer.id == item.user_id or viewer.id in item.writer_ids
    return audience <= (WRITERS if has_written else MEMBERS)


class _Post(NamedTuple):
    section: Section | None
    user_id: int
    writer_ids: tuple[int, ...] = ()


def shows_thread(post: Stored, section: Section | None, viewer: User | None) -> bool:
    return includes(of_post(post).thread, viewer, _Post(section, int(post["userId"] or 0)))
