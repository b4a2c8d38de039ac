from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from django.contrib.auth.hashers import is_password_usable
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


def lacks_scope(scope: str) -> Forbidden:
    return Forbidden(f"That takes a token with the scope `{scope}`.", "insufficient_scope")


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
    status: str  # "imported" or "closed" if nobody can sign in to it
    email_confirmed: bool
    theme: str
    stylesheet: str  # the version of the user's own
    password_hash: str = field(repr=False)
    totp_secret: str = field(repr=False)
    feed_nonce: str = field(repr=False)
    former_email: str = ""  # a confirmed address that is being replaced
    email_approved: bool = False
    avatar_cleared: bool = False
    password_unproven: bool = False  # a token set it, where there was none
    may_use_role: bool = True  # False under a token that lacks the `moderate` scope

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
            status=record.get("status", ""),
            email_confirmed="emailConfirmed" in record,
            theme=record.get("theme", "auto"),
            stylesheet=record.get("stylesheet", ""),
            password_hash=record["password"],
            totp_secret=record.get("totp", ""),
            feed_nonce=record.get("feedNonce", ""),
            former_email=record.get("formerEmail", ""),
            email_approved="emailApproved" in record,
            avatar_cleared="clearedAvatar" in record,
            password_unproven="passwordUnproven" in record,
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
        return avatars.path_for(self.username, "" if self.avatar_cleared else self.email)

    @property
    def avatar_url(self) -> str:
        return avatars.absolute(self.avatar_path)

    @property
    def reset_email(self) -> str:
        """Where resets and warnings go, if anywhere."""
        return self.former_email or (self.email if self.email_confirmed else "")

    @property
    def awaits_confirmation(self) -> bool:
        return bool(self.email) and not self.email_confirmed

    @property
    def awaits_approval(self) -> bool:
        return bool(self.former_email) and not self.email_approved

    @property
    def has_password(self) -> bool:
        return is_password_usable(self.password_hash)

    @property
    def has_two_factor(self) -> bool:
        return bool(self.totp_secret)

    @property
    def is_banned(self) -> bool:
        return any(sanction.kind == "ban" for sanction in self.sanctions)

    def has_role(self, role: Role) -> bool:
        return RANK[self.role if self.may_use_role else Role.MEMBER] >= RANK[role]

    def require(self, role: Role) -> None:
        if RANK[self.role] < RANK[role]:
            raise Forbidden(
                f"Only {role}s{'' if role is Role.ADMIN else ' and above'} can do that."
            )
        if not self.has_role(role):
            raise lacks_scope("moderate")

    @property
    def is_staff(self) -> bool:
        return self.has_role(Role.MODERATOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)

    @property
    def may_downvote(self) -> bool:
        return self.is_staff or self.karma >= int(settings.DOWNVOTE_KARMA)


def id_of(user: User | None) -> int | None:
    return user.id if user else None
