from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from yolonews.core import clock
from yolonews.core.links import proxy_path
from yolonews.core.manager import Record, own_manager

if TYPE_CHECKING:
    from .manager import ImageManager


@dataclass(frozen=True)
class Image:
    """An outside image that some saved text shows."""

    objects: ClassVar[ImageManager] = own_manager()

    url: str
    time: float
    blocked: bool
    type: str
    checksum: str
    etag: str
    modified: str
    is_fresh: bool
    failure: str
    used_in: tuple[str, ...]

    @classmethod
    def from_record(cls, record: Record) -> Image:
        return cls(
            url=record["uri"],
            time=float(record["created_at"]),
            blocked=record.get("status") == "Blocked",
            **{name: record.get(name, "") for name in ("type", "checksum", "etag", "modified")},
            is_fresh=record["fresh"],
            failure=record["failure"],
            used_in=tuple(record["uses"]),
        )

    @property
    def path(self) -> str:
        return proxy_path(self.url)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)

    @property
    def needs_fetching(self) -> bool:
        return not (self.blocked or self.is_fresh or self.failure)
