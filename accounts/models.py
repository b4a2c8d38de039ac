from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from markupsafe import Markup

from yolonews.core import clock, markup
from yolonews.core.errors import Forbidden
from yolonews.core.manager import Record, own_manager

from . import avatars
from .standing.models import Restriction

if TYPE_CHECKING:
    from .manager import UserManager


class Role(StrEnum):
    """In rising order: each can do all that the one before can."""

    MEMBER = "member"
    EDITOR = "editor"
    MODERATOR = "moderator"
    ADMIN = "admin"


RANK = {role: rank for rank, role in enumerate(Role)}


@dataclass(frozen=True)
class User:
    objects: ClassVar[UserManager] = own_manager()

    id: int
    username: str
    email: str
    karma: int
    role: Role
    about: str
    mentions: tuple[str, ...]
    created_time: float
    invited_by: int
    sanctions: tuple[Restriction, ...]
    password_hash: str = field(repr=False)

    @classmethod
    def from_record(cls, record: Record) -> User:
        return cls(
            id=int(record["id"]),
            username=record["username"],
            email=record.get("email", ""),
            karma=int(record["karma"]),
            role=Role(record["role"]),
            about=record.get("about", ""),
            mentions=tuple(record.get("mentions", "").split()),
            created_time=float(record["createdTime"]),
            invited_by=int(record.get("invitedBy", 0)),
            sanctions=Restriction.all_in(record),
            password_hash=record["password"],
        )

    @property
    def path(self) -> str:
        return f"/users/{self.username}"

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.created_time)

    @property
    def about_html(self) -> Markup:
        return markup.render(self.about, self.mentions)

    @property
    def avatar_path(self) -> str:
        return avatars.path_for(self.username, self.email)

    @property
    def avatar_url(self) -> str:
        return avatars.absolute(self.avatar_path)

    def has_role(self, role: Role) -> bool:
        return RANK[self.role] >= RANK[role]

    def require(self, role: Role) -> None:
        if not self.has_role(role):
            raise Forbidden(
                f"Only {role}s{'' if role is Role.ADMIN else ' and above'} can do that."
            )

    @property
    def is_staff(self) -> bool:
        return self.has_role(Role.MODERATOR)

    @property
    def is_admin(self) -> bool:
        return self.role is Role.ADMIN

    @property
    def may_downvote(self) -> bool:
        return self.is_staff or self.karma >= int(settings.DOWNVOTE_KARMA)


def id_of(user: User | None) -> int | None:
    return user.id if user else None
