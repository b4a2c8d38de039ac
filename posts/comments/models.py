from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, takewhile
from typing import TYPE_CHECKING, ClassVar

from accounts.models import User
from yolonews.core.manager import Record, own_manager

from ..items import Item

if TYPE_CHECKING:
    from .manager import CommentManager


@dataclass(frozen=True, kw_only=True)
class Comment(Item):
    objects: ClassVar[CommentManager] = own_manager()

    post_id: int
    parent_id: int | None
    depth: int
    is_new: bool = False
    muted: bool = False

    @classmethod
    def from_record(cls, record: Record, uncensored: bool = False) -> Comment:
        return cls(
            **cls.common_fields(record, uncensored),
            post_id=int(record["postId"]),
            parent_id=int(record["parentId"]) if "parentId" in record else None,
            depth=int(record["depth"]),
        )

    @property
    def path(self) -> str:
        return f"/comments/{self.id}"


@dataclass(frozen=True, eq=False)
class Branch:
    """Comments in display order, the same for every reader."""

    comments: tuple[Comment, ...]
    next: str | None
    version: str

    # Indexes, so that finding a reader's few comments takes no walk through them all.

    @cached_property
    def by_id(self) -> dict[int, Comment]:
        return {comment.id: comment for comment in self.comments}

    @cached_property
    def by_author(self) -> dict[str | int, list[Comment]]:
        """By name and by id: mutes have only the one, and removed comments only the other."""
        found: dict[str | int, list[Comment]] = defaultdict(list)
        for comment in self.comments:
            found[comment.user_id].append(comment)
            found[(comment.author or "").lower()].append(comment)
        return dict(found)

    @cached_property
    def newest_first(self) -> list[Comment]:
        return sorted(self.comments, key=lambda comment: -comment.time)


@dataclass(frozen=True)
class Thread:
    """A branch, and the little that is particular to its reader."""

    branch: Branch
    viewer: User | None = None
    votes: dict[int, int] = field(default_factory=dict)
    muted_users: frozenset[str] = frozenset()
    last_read: float | None = None
    left_dashboard: bool = False
    subscription: str | None = None

    @property
    def handed_on(self) -> dict[str, object]:
        """The first page marks the thread as read, so it tells the next when it was read before."""
        return {"since": self.last_read or "inf"} if self.viewer else {}

    def since(self, handed_on: str | None) -> Thread:
        try:
            return replace(self, last_read=float(handed_on)) if handed_on else self
        except ValueError:
            return self

    def personalised(self) -> dict[int, Comment]:
        """By id, those comments that look different to this reader."""
        if self.viewer is None:
            return {}
        branch, me, since = self.branch, self.viewer.id, self.last_read or float("inf")
        particular = chain(
            (branch.by_id[comment_id] for comment_id in self.votes.keys() & branch.by_id.keys()),
            takewhile(lambda comment: comment.time > since, branch.newest_first),
            branch.by_author.get(me, ()),
            *(branch.by_author.get(name, ()) for name in self.muted_users),
        )
        return {
            c.id: c.as_seen(
                my_vote=self.votes.get(c.id, 0),
                is_new=c.time > since and c.user_id != me and not self._mutes(c),
                muted=self._mutes(c),
            )
            for c in particular
        }

    def _mutes(self, comment: Comment) -> bool:
        return comment.author is not None and comment.author.lower() in self.muted_users

    @property
    def comments(self) -> list[Comment]:
        personal = self.personalised()
        return [personal.get(comment.id, comment) for comment in self.branch.comments]
