from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings

from accounts.models import Role, User
from yolonews.core import clock
from yolonews.core.errors import Forbidden, NotFound
from yolonews.core.manager import Record, own_manager

from ..links.models import Link
from ..models import Post, State
from .differences import Piece
from .document import Document, Paragraph

if TYPE_CHECKING:
    from .manager import ArticleManager, LockManager, RevisionManager

# The parts of an article: these, `p/<paragraph id>` and `l/<link id>`.
WHOLE, HEADING, NEW_PARAGRAPH, NEW_LINK = "reorganize", "title", "p/new", "l/new"


@dataclass(frozen=True)
class Lock:
    objects: ClassVar[LockManager] = own_manager()

    part: str
    holder: str
    ends: float

    @property
    def expires_at(self) -> datetime:
        return clock.as_datetime(self.ends)


@dataclass(frozen=True)
class Revision:
    objects: ClassVar[RevisionManager] = own_manager()

    number: int
    author: str
    time: float
    summary: str
    differences: tuple[Piece, ...] = ()

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


@dataclass(frozen=True)
class Article:
    objects: ClassVar[ArticleManager] = own_manager()

    post: Post
    document: Document
    revision: int
    links: tuple[Link, ...]  # the document's, with their hits
    writers: tuple[str, ...]
    diary_id: int | None
    invited: tuple[str, ...]
    locks: tuple[Lock, ...]
    votes_for: tuple[str, ...]
    votes_against: tuple[str, ...]
    urgent: bool

    @classmethod
    def from_row(cls, row: Record) -> Article:
        document = Document.from_json(row["document"])
        return cls(
            post=replace(Post.from_record(row["record"]), my_vote=row["my_vote"]),
            document=document,
            revision=row["revision"],
            links=tuple(
                replace(link, hits=hits)
                for link, hits in zip(document.links, row["hits"], strict=True)
            ),
            writers=tuple(row["writers"]),
            diary_id=row.get("diary_id"),
            invited=tuple(sorted(row["invited"])),
            locks=tuple(Lock(lock["part"], lock["holder"], lock["ends"]) for lock in row["locks"]),
            votes_for=tuple(sorted(row["votes_for"])),
            votes_against=tuple(sorted(row["votes_against"])),
            urgent=row["urgent"],
        )

    def as_the_public_sees_it(self) -> Article:
        return replace(self, invited=(), locks=(), votes_for=(), votes_against=())

    @property
    def id(self) -> int:
        return self.post.id

    @property
    def path(self) -> str:
        return self.post.workshop_path

    @property
    def size(self) -> int:
        return self.post.size + len(self.post.text)  # the API gives its paragraphs too

    @property
    def channel(self) -> str:
        return f"news/{self.id}"

    @property
    def is_draft(self) -> bool:
        return self.post.state is State.DRAFT

    @property
    def tally(self) -> int:
        return len(self.votes_for) - len(self.votes_against)

    def paragraph(self, paragraph_id: int) -> Paragraph:
        if (position := self.document.position_of(paragraph_id)) is None:
            raise NotFound("This article has no such paragraph; someone may have removed it.")
        return self.document.paragraphs[position]

    def link(self, link_id: int) -> Link:
        for link in self.links:
            if link.id == link_id:
                return link
        raise NotFound("This article has no such link; someone may have removed it.")

    def fields_of(self, part: str) -> tuple[dict[str, str], int]:
        """What a form for this part holds now, and its version."""
        if part == WHOLE:
            return {"text": self.document.text}, self.document.text_version
        if part == HEADING:
            return {
                "title": self.document.title,
                "tags": " ".join(self.document.tags),
            }, self.document.title_version
        if part in (NEW_PARAGRAPH, NEW_LINK):
            return {}, 0
        if part.startswith("p/"):
            paragraph = self.paragraph(int(part[2:]))
            return {"text": paragraph.text}, paragraph.version
        link = self.link(int(part[2:]))
        return {"title": link.title, "url": link.url, "lang": link.lang}, link.version

    def lock_on(self, part: str) -> Lock | None:
        return next((lock for lock in self.locks if lock.part == part), None)

    def is_looked_after_by(self, user: User) -> bool:
        """Such a user submits and discards it, invites people, and breaks locks."""
        return user.is_staff or (
            self.is_draft and (self.post.is_by(user) or user.has_role(Role.EDITOR))
        )

    def is_editable_by(self, user: User) -> bool:
        if not self.is_draft:
            return user.is_staff and self.post.state in (State.CANDIDATE, State.PUBLISHED)
        return (
            self.is_looked_after_by(user)
            or user.username in self.invited
            or user.karma >= int(settings.DRAFT_KARMA)
        )

    def require_editor(self, user: User) -> None:
        if self.is_editable_by(user):
            return
        if self.is_draft:
            raise Forbidden(
                f"Editing a draft takes {settings.DRAFT_KARMA} karma, or its author's invitation.",
                "not_enough_karma",
            )
        if self.post.state in (State.REFUSED, State.DISCARDED):
            raise Forbidden(f"This article has been {self.post.state}.", "not_a_draft")
        raise Forbidden("Once an article is submitted, only staff edit it.", "not_a_draft")

    def require_keeper(self, user: User) -> None:
        if not (self.post.is_by(user) or user.has_role(Role.EDITOR)):
            raise Forbidden("Only its author, editors and staff can do that.", "not_author")
