"""A backup is a zip file of `dump.rdb`, `manifest.json` with its checksum, `secret_key`, `uploads/` and `locale/`."""

import errno
import hashlib
import json
import lzma
import re
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings

from yolonews.core import clock, locks
from yolonews.core.errors import Refusal
from yolonews.core.files import new_archive
from yolonews.core.store import schema, snapshots

from . import private_redis

FORMAT = 1
SNAPSHOT, MANIFEST, UPLOADS = "dump.rdb", "manifest.json", "uploads"
SECRET_KEY = "secret_key"
UPLOAD_NAME = re.compile(r"uploads/(\w\w/\w+\.(?:webp|file))")
CATALOG_NAME = re.compile(r"locale/([\w@-]+\.po)")
UNREADABLE = (
    BadZipFile,
    EOFError,
    KeyError,
    RuntimeError,
    TypeError,
    ValueError,
    lzma.LZMAError,
    zlib.error,
)


def _add_uploads(archive: ZipFile) -> None:
    """After the snapshot: a file is saved before Redis lists it, so none that it lists is missed."""
    for file in Path(settings.UPLOAD_DIR).glob("??/[!.]*"):
        with suppress(FileNotFoundError):  # deleted just now
            archive.write(file, f"{UPLOADS}/{file.parent.name}/{file.name}", ZIP_STORED)


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except UNREADABLE:
        raise Refusal(f"{path} is damaged, or is not a YOLONews backup.") from None


def _restore_files(path: Path, names: re.Pattern[str], folder: Path) -> None:
    try:
        with _opened(path) as archive:
            for name in filter(None, map(names.fullmatch, archive.namelist())):
                (file := folder / name[1]).parent.mkdir(0o700, parents=True, exist_ok=True)
                file.write_bytes(archive.read(name[0]))
    except OSError as error:
        raise Refusal(f"Can't write in {folder}: {error.strerror}.") from None


def restore_uploads(path: Path) -> None:
    """A file's name comes from its content, so this overwrites nothing that differs."""
    _restore_files(path, UPLOAD_NAME, Path(settings.UPLOAD_DIR))


def restore_catalogs(path: Path) -> None:
    _restore_files(path, CATALOG_NAME, Path(settings.OWN_LOCALE_DIR))


def secret_key_in(path: Path) -> str:
    """Empty for a backup of version 0.1, which has none."""
    with _opened(path) as archive:
        return archive.read(SECRET_KEY).decode() if SECRET_KEY in archive.namelist() else ""


def write(path: Path) -> None:
    checksum = hashlib.sha256()
    with new_archive(path) as archive:
        with archive.open(SNAPSHOT, "w", force_zip64=True) as member:
            for chunk in snapshots.read():
                checksum.update(chunk)
                member.write(chunk)
        _add_uploads(archive)
        archive.writestr(SECRET_KEY, str(settings.SECRET_KEY))
        for catalog in Path(settings.OWN_LOCALE_DIR).glob("*.po"):
            archive.write(catalog, f"locale/{catalog.name}")
        manifest = {
            "format": FORMAT,
            "time": int(clock.now()),
            "database": snapshots.database(),
            "sha256": checksum.hexdigest(),
        }
        archive.writestr(MANIFEST, json.dumps(manifest))
    snapshots.note_backup()


def _unpack(path: Path, folder: Path) -> int:
    """Gives the number of the database that held the site."""
    damaged = Refusal(f"{path} is damaged, or is not a YOLONews backup.")
    try:
        with ZipFile(path) as archive:
            manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise Refusal(f"{path} was made by a newer YOLONews.")
            with Path(archive.extract(SNAPSHOT, folder)).open("rb") as snapshot:
                if hashlib.file_digest(snapshot, "sha256").hexdigest() != manifest["sha256"]:
                    raise damaged
            return int(manifest["database"])
    except UNREADABLE:
        raise damaged from None
    except OSError as error:
        if error.errno in (None, errno.EINVAL):  # a bad compression method, or a bad offset
            raise damaged from None
        raise Refusal(f"Can't unpack {path}: {error.strerror}.") from None


@contextmanager
def staged(path: Path) -> Iterator[tuple[Path, int]]:
    """A folder that the private Redis could run on, and its number of keys. The site is untouched."""
    Path(settings.DATA_DIR).mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        folder = Path(scratch, "redis")
        folder.mkdir(0o700)
        database = _unpack(path, folder)
        with private_redis.scratch_server(folder) as url:
            key_count = snapshots.keep_only_site(url, database)
        (folder / SNAPSHOT).unlink()
        yield folder, key_count


def rehearse(path: Path) -> int:
    """Reads all of a backup, and loads it in a scratch Redis. Gives its number of keys."""
    with _opened(path) as archive:
        if archive.testzip():
            raise BadZipFile
    with staged(path) as (_folder, key_count):
        return key_count


def take_before_migrating(report: Callable[[str], object]) -> None:
    """Once for each upgrade: a migration that is resumed must not save its own half-done work."""
    version, target = schema.stored_version(), schema.current_version()
    if version is None or version >= target or not settings.BACKUPS_KEPT:
        return
    with locks.wait_for("backup"):
        if snapshots.has_backup(name := f"backup before {target}"):
            return
        folder = Path(settings.BACKUP_DIR)
        path = folder / f"before-upgrade-{clock.as_datetime(clock.now()):%Y-%m-%d-%H%M%S}.zip"
        report(f"Backing up to {path} before the upgrade.")
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            write(path)
        except (Refusal, OSError) as error:
            raise Refusal(
                f"Nothing was upgraded, since the backup failed: {getattr(error, 'detail', error)} "
                "If you have your own, start once with YOLONEWS_BACKUPS_KEPT=0."
            ) from None
        snapshots.note_backup(name)
