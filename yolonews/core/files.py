"""Writing a file so that a crash leaves neither half of it nor a draft behind."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from .errors import Refusal

DRAFT_PREFIX = ".yolonews-draft-"


def _remove_abandoned_drafts(folder: Path) -> None:
    """A writer locks its draft, and the kernel lets go of that however the writer dies."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError), draft.open("rb+") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if draft.stat().st_size:  # an empty one may be about to be locked
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it. It is on the disk when the block ends."""
    _remove_abandoned_drafts(path.parent)
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=DRAFT_PREFIX, delete=False) as draft:
        try:
            fcntl.flock(draft, fcntl.LOCK_EX)
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        except BaseException:
            Path(draft.name).unlink()
            raise
    _sync_folder(path.parent)


@contextmanager
def new_archive(path: Path) -> Iterator[ZipFile]:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with (
            whole_file(path) as draft,
            ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            yield archive
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror or error}.") from None
