from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import MailManager


class Mail:
    """Links sent by email, to confirm an address or to reset a password."""

    objects: ClassVar[MailManager] = own_manager()
