"""The pictures and other files that a source's texts name."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import PurePath
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac
from PIL import Image

from posts.uploads.models import AVATAR_SIDE, Upload, write_file
from yolonews.core import pictures
from yolonews.core.store.manager import batches
from yolonews.core.text.validation import Unacceptable

from .. import records
from ..scratch import scratch_database
from .source import Found

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".heic", ".heif")
MAX_SIZE = 50 * 2**20


class Wanted(NamedTuple):
    name: str
    key: str  # what the source knows it by
    member: records.Id
    filename: str
    time: float
    address: str
    is_avatar: bool


def is_picture(filename: str) -> bool:
    return PurePath(filename).suffix.lower() in PICTURES


def _name_of(key: str, member: records.Id, filename: str, is_avatar: bool) -> str:
    name = salted_hmac(
        "imported file", f"{key} {member} {is_avatar}", algorithm="sha256"
    ).hexdigest()[:32]
    return name + (".webp" if is_picture(filename) else ".file")


class Media:
    def __init__(self, read: Callable[[str], bytes], is_rehearsal: bool) -> None:
        self.read, self.is_rehearsal, self.database = read, is_rehearsal, scratch_database()
        self.database.execute(
            f"CREATE TABLE wanted ({Wanted._fields[0]} PRIMARY KEY, {', '.join(Wanted._fields[1:])})"
        )

    def is_saved(self, key: str, member: records.Id, filename: str, is_avatar: bool) -> bool:
        """By an earlier run, so that a later one needs no files."""
        return Upload(_name_of(key, member, filename, is_avatar)).file.exists()

    def path_of(
        self,
        key: str,
        member: records.Id,
        filename: str,
        time: float,
        address: str = "",
        is_avatar: bool = False,
    ) -> str:
        """Each member gets a copy, since who may see an upload goes by its owner's texts."""
        name = _name_of(key, member, filename, is_avatar)
        wanted = Wanted(name, key, member, filename, time, address, is_avatar)
        self.database.execute(
            "INSERT INTO wanted VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET address = max(address, ?6)",
            wanted,
        )
        return Upload(name).path

    def _save(self, wanted: Wanted, content: bytes | None) -> Found:
        """`content` is None for a file that an earlier run saved."""
        file, addresses = Upload(wanted.name).file, [wanted.address] if wanted.address else []
        try:
            if content is not None and is_picture(wanted.filename):
                side = AVATAR_SIDE if wanted.is_avatar else settings.UPLOAD_SIDE
                content = pictures.redrawn(
                    content, side, square=wanted.is_avatar, still=wanted.is_avatar
                ).content
        except Unacceptable as problem:
            return Found(
                0,
                None,
                f"The picture {wanted.filename[:60]!r} is left out. {problem}",
                is_only_remark=True,
            )
        if content is not None:
            write_file(file, content)
        is_there = file.exists()  # unless this is a rehearsal
        start = (wanted.member, wanted.name, file.stat().st_size if is_there else 0)
        if not is_picture(wanted.filename):
            return Found(
                0,
                records.Attachment(*start, wanted.filename, wanted.time, addresses),
                table="uploads",
            )
        width, height = Image.open(BytesIO(file.read_bytes())).size if is_there else (0, 0)
        return Found(
            0, records.Upload(*start, width, height, wanted.time, addresses), table="uploads"
        )

    def found(self) -> Iterator[Found]:
        """Once all texts are read. Each picture is drawn anew, in a process of its own."""
        cores = min(os.cpu_count() or 1, 4)
        with ThreadPoolExecutor(cores) as threads:
            for batch in batches(
                map(Wanted._make, self.database.execute("SELECT * FROM wanted")), cores
            ):
                is_new = [
                    not (self.is_rehearsal or Upload(each.name).file.exists()) for each in batch
                ]
                contents = [
                    self.read(each.key) if new else None
                    for each, new in zip(batch, is_new, strict=True)
                ]
                yield from threads.map(self._save, batch, contents)
