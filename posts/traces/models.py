from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import TraceManager


class Trace:
    """All that one user has written or voted on, for jobs that walk through it in batches."""

    objects: ClassVar[TraceManager] = own_manager()
