from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from accounts.models import User
from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import DossierManager


@dataclass(frozen=True)
class Dossier:
    """A user as staff see them."""

    objects: ClassVar[DossierManager] = own_manager()

    user: User
    invited_by: str | None
    invitees: tuple[str, ...]
    purging: bool
