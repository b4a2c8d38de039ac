from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from yolonews.core.manager import own_manager

from ..models import User

if TYPE_CHECKING:
    from .manager import MailManager


class MailedLink(NamedTuple):
    user: User
    purpose: str


class Mail:
    """Links that confirm an address or reset a password, and warnings of changes to an account."""

    objects: ClassVar[MailManager] = own_manager()
