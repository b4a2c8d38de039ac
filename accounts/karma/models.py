from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import KarmaManager


class Karma:
    """Votes collect as pending karma, which a daily job settles."""

    objects: ClassVar[KarmaManager] = own_manager()
