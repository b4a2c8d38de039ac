"""How much memory there is, and how much of it the private Redis may take."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SITE_PROCESSES = 500 * 10**6
# By a control group's kind: the folder of its tree, and the file with its limit. Version 2 has no kinds.
LIMIT_FILES = {"": ("", "memory.max"), "memory": ("memory", "memory.limit_in_bytes")}


def _container_limits(root: Path) -> Iterator[int]:
    """Those of this process's control group and of each above it, as Docker and systemd set them."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _number, kind, group = line.split(":", 2)
            if kind in LIMIT_FILES:
                (tree, name), own = LIMIT_FILES[kind], Path(group.lstrip("/"))
                for each in (own, *own.parents):
                    with suppress(OSError, ValueError):  # or it says `max`
                        yield int((root / "sys/fs/cgroup" / tree / each / name).read_text())


def memory(root: Path = Path("/")) -> int:
    return min([os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"), *_container_limits(root)])


def share_for_redis(total: int) -> int:
    """A third stays free, since Redis forks to rewrite its log and to make a backup."""
    return max((total - SITE_PROCESSES) * 2 // 3, total // 4)
