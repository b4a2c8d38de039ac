from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import IdentityManager


@dataclass(frozen=True)
class Identity:
    """Someone at a provider, known by its id for them. An email address never identifies anyone."""

    objects: ClassVar[IdentityManager] = own_manager()

    provider: str
    digest: str
    name: str

    @property
    def provider_label(self) -> str:
        return str(settings.SIGN_IN_PROVIDERS.get(self.provider, {}).get("label", self.provider))
