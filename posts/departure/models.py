from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import DepartureManager


class Departure:
    """Taking one's data away, and what follows the closing of an account."""

    objects: ClassVar[DepartureManager] = own_manager()
