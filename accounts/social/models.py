from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import IdentityManager


def label_of(provider: str) -> str:
    return str(settings.SIGN_IN_PROVIDERS.get(provider, {}).get("label", provider))


@dataclass(frozen=True)
class Identity:
    """Someone at a provider, known by its id for them. An email address never identifies anyone."""

    objects: ClassVar[IdentityManager] = own_manager()

    provider: str
    digest: str
    name: str

    @property
    def provider_label(self) -> str:
        return label_of(self.provider)

    def __str__(self) -> str:
        return f"{self.name} at {self.provider_label}"

    @property
    def suggested_username(self) -> str:
        """Many providers name people by their email address, which must not become public."""
        name = "-".join(unicodedata.normalize("NFKD", self.name).partition("@")[0].split())
        return re.sub(r"[^A-Za-z0-9_-]", "", name).strip("-")[: settings.MAX_USERNAME_LENGTH]
