"""The room on the private Redis's disk. Writes stop before it runs out, since Redis would exit."""

import shutil
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

MEGABYTE = 10**6
USUAL_RESERVE = 100 * MEGABYTE
# With less than this, the next write may not fit.
LAST_BYTES = MEGABYTE // 2


class Disk(NamedTuple):
    folder: Path
    free: int
    reserve: int

    @property
    def is_low(self) -> bool:
        return self.free < self.reserve

    @property
    def is_full(self) -> bool:
        return self.free < LAST_BYTES

    @property
    def warning(self) -> str:
        if not self.is_low:
            return ""
        refused = "every write, and signing in" if self.is_full else "new posts and other writes"
        return (
            f"The disk of {self.folder} is {'full' if self.is_full else 'nearly full'}, so the site "
            f"refuses {refused}. It resumes once {self.reserve / MEGABYTE:,.0f} MB are free; "
            f"{self.free / MEGABYTE:,.1f} MB are."
        )


def measure() -> Disk:
    folder = Path(settings.DATA_DIR, "redis")
    usage = shutil.disk_usage(folder if folder.exists() else folder.parent)
    reserve = settings.DISK_RESERVE or min(USUAL_RESERVE, usage.total // 10)
    return Disk(folder, usage.free, max(reserve, LAST_BYTES))
