from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import LanguageManager, LinkManager


@dataclass(frozen=True)
class Link:
    """One of an article's sources. `version` is the revision that last changed it."""

    objects: ClassVar[LinkManager] = own_manager()

    id: int
    title: str
    url: str
    lang: str
    version: int = 0
    hits: int = 0

    @property
    def path(self) -> str:
        return f"/links/{self.id}"


@dataclass(frozen=True)
class Language:
    objects: ClassVar[LanguageManager] = own_manager()

    code: str
    name: str
