from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from yolonews.core.manager import own_manager

if TYPE_CHECKING:
    from .manager import VoteManager

VALUES = (1, 0, -1)


def vote_in(ledger_entry: str | None) -> int:
    return int(ledger_entry.partition(" ")[0]) if ledger_entry else 0


class Vote:
    """Up (1), down (-1) or withdrawn (0), on a post or a comment."""

    objects: ClassVar[VoteManager] = own_manager()
