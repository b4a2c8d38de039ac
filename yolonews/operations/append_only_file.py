"""Mends the end of Redis's append-only file, which a power cut or a full disk can tear.

Redis 7.0 would cut it back to the last whole command, and leave a MULTI open for later writes to
complete. `redis-check-aof --fix` drops all that follows any fault, however old.
"""

import mmap
import os
import re
from pathlib import Path

COMMAND = re.compile(rb"\*(\d{1,10})\r\n")
ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")
# Some file systems fill what never reached the disk with zeros.
TORN_HEADER = re.compile(rb"([*$]\d*\r?)?\0*\Z")
ZEROS = re.compile(rb"\r?\0*\Z")


class _Torn(Exception):
    """The file ends within a command."""


class _Damaged(Exception):
    """What is wrong has more data after it, so it was no interrupted write."""


def _number(header: re.Pattern[bytes], log: mmap.mmap, position: int) -> tuple[int, int]:
    if match := header.match(log, position):
        return int(match[1]), match.end()
    raise _Torn if TORN_HEADER.match(log, position) else _Damaged


def _read_command(log: mmap.mmap, position: int) -> tuple[bytes, int]:
    """Its name, and where the next one starts."""
    count, position = _number(COMMAND, log, position)
    name = b""
    for _ in range(count):
        length, start = _number(ARGUMENT, log, position)
        end = start + length
        if log[end : end + 2] != b"\r\n":
            raise _Torn if ZEROS.match(log, end) else _Damaged
        name, position = name or log[start:end].upper(), end + 2
    return name, position


def _length_of_whole_writes(log: mmap.mmap) -> int:
    position, whole, in_transaction = 0, 0, False
    try:
        while True:
            name, position = _read_command(log, position)
            in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
            if not in_transaction:
                whole = position
    except _Torn:
        return whole
    except _Damaged:
        return len(log)


def newest_part(folder: Path) -> Path | None:
    """The file that Redis appends to, which its manifest lists last."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    listing = manifest.read_text(errors="replace") if manifest.exists() else ""
    names = re.findall(r"^file (\S+) seq \d+ type i\b", listing, re.MULTILINE)
    return manifest.with_name(names[-1]) if names else None


def drop_torn_write(folder: Path) -> int:
    """For a Redis that is not running. Gives the number of bytes dropped."""
    path = newest_part(folder)
    if not (path and path.exists() and (size := path.stat().st_size)):
        return 0
    with path.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as log:
            whole = _length_of_whole_writes(log)
        file.truncate(whole)
        os.fsync(file.fileno())
    return size - whole
