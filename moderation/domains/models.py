from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import BannedDomainManager


@dataclass(frozen=True)
class BannedDomain:
    objects: ClassVar[BannedDomainManager] = own_manager()

    domain: str
    reason: str
