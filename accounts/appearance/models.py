from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import AppearanceManager

THEMES = ("auto", "light", "dark")


@dataclass(frozen=True)
class Appearance:
    objects: ClassVar[AppearanceManager] = own_manager()

    theme: str
    css: str
