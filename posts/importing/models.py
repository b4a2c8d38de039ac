from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import ImportManager


@dataclass(frozen=True)
class Import:
    """How the import of one file went."""

    objects: ClassVar[ImportManager] = own_manager()

    added: Counter[str] = field(default_factory=Counter)
    already_there: list[int] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    unused_fields: set[str] = field(default_factory=set)
