from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import InvitationManager


@dataclass(frozen=True)
class Invitation:
    """Shown once: only the code's digest is kept."""

    objects: ClassVar[InvitationManager] = own_manager()

    code: str
    expires_at: datetime

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}/signup?invitation={self.code}"
