from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from accounts.models import User
from accounts.mutes.models import marks_of
from yolonews.core import markup
from yolonews.core.errors import Forbidden
from yolonews.core.manager import Record, own_manager
from yolonews.core.validation import DIRECTION_OVERRIDES

from .items import Item

if TYPE_CHECKING:
    from .manager import PostManager


class Kind(StrEnum):
    LINK = "link"
    DIARY = "diary"
    NEWS = "news"
    POLL = "poll"


class State(StrEnum):
    DRAFT = "draft"
    CANDIDATE = "candidate"
    PUBLISHED = "published"
    REFUSED = "refused"
    DISCARDED = "discarded"


SUMMARY_LENGTH = 200
WORKSHOPS = {Kind.NEWS: "/newsroom", Kind.POLL: "/polls"}


@dataclass(frozen=True, kw_only=True)
class Post(Item):
    objects: ClassVar[PostManager] = own_manager()

    kind: Kind
    state: State
    title: str
    path: str
    url: str | None
    domain: str
    tags: tuple[str, ...]
    upvotes: int
    downvotes: int
    comment_count: int
    locked: bool
    version: str
    state_time: float
    writer_ids: tuple[int, ...]
    reason: str
    new_comments: int = 0
    commented_time: float = 0.0

    @classmethod
    def from_record(cls, record: Record, uncensored: bool = False) -> Post:
        common = cls.common_fields(record, uncensored)
        if not uncensored and (common["deleted_by_author"] or common["removed"]):
            word = "deleted" if common["deleted_by_author"] else "removed"
            record = record | {
                "title": f"[{word} post]",
                "slug": word,
                "url": "",
                "domain": "",
                "tags": "",
            }
        return cls(
            **common,
            kind=Kind(record["kind"]),
            state=State(record["state"]),
            title=DIRECTION_OVERRIDES.sub("", record["title"]),  # older ones may have them
            path=f"/posts/{record['id']}/{record['slug']}",
            url=record["url"] or None,
            domain=record["domain"],
            tags=tuple(record["tags"].split()),
            upvotes=int(record["upvotes"]),
            downvotes=int(record["downvotes"]),
            comment_count=int(record["commentCount"]),
            locked=record.get("locked") == "1",
            version=record["version"],
            state_time=float(record.get("stateTime") or record["createdTime"]),
            writer_ids=tuple(map(int, record.get("writers", "").split())),
            reason=record.get("reason", ""),
            commented_time=float(record.get("commentedTime", 0)),
        )

    @cached_property
    def summary(self) -> str:
        """The start of its text, without markup."""
        return markup.summary(self.html, SUMMARY_LENGTH)

    @property
    def is_published(self) -> bool:
        return self.state is State.PUBLISHED

    @cached_property
    def is_listed(self) -> bool:
        return self.is_published and not self.deleted

    @property
    def takes_comments(self) -> bool:
        return self.is_listed and not self.locked

    def is_visible_to(self, viewer: User | None) -> bool:
        """The one check of who may see a post."""
        return self.is_published or self.is_workshop_open_to(viewer)

    def require_workshop_access(self, viewer: User | None) -> None:
        if not self.is_workshop_open_to(viewer):
            raise Forbidden("That is for staff, and those who wrote the article.")

    def is_workshop_open_to(self, viewer: User | None) -> bool:
        """Who sees it unpublished; after publication, they alone still see its history and board."""
        if viewer is None:
            return False
        return (
            self.state is State.DRAFT
            or viewer.is_staff
            or self.is_by(viewer)
            or viewer.id in self.writer_ids
        )

    @property
    def is_reviewed(self) -> bool:
        """Such a post is edited, and waits for publication, on a page of its own."""
        return self.kind in WORKSHOPS

    @property
    def workshop_path(self) -> str:
        return f"{WORKSHOPS[self.kind]}/{self.id}"

    def is_editable_by(self, user: User | None) -> bool:
        return not self.is_reviewed and super().is_editable_by(user)

    def require_editor(self, user: User) -> None:
        if self.is_reviewed:
            raise Forbidden(
                f"This is edited at {self.workshop_path}; once it is accepted, by staff only.",
                "reviewed",
            )
        super().require_editor(user)

    @cached_property
    def mute_marks(self) -> frozenset[str]:
        return marks_of(self.author or "", self.domain, self.tags)

    @cached_property
    def folded_title(self) -> str:
        return self.title.casefold()
