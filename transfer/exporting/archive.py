"""Writes the zip."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_STORED

import msgspec

from posts.uploads.models import Upload
from yolonews.core.files import new_archive

from .. import records
from .reading import Reader


def write(path: Path, public: bool) -> Counter[str]:
    """Gives the number of records of each type."""
    counts: Counter[str] = Counter()
    uploads, encoder = [], msgspec.json.Encoder()
    with new_archive(path) as archive:
        with archive.open(records.RECORDS_FILE, "w", force_zip64=True) as lines:
            for record in Reader(public).everything():
                lines.write(encoder.encode(record) + b"\n")
                counts[records.type_of(record)] += 1
                if isinstance(record, records.Upload | records.Attachment):
                    uploads.append(record.name)
        archive.writestr(
            records.SCHEMA_FILE, msgspec.json.format(encoder.encode(records.json_schema()))
        )
        for name in uploads:
            with suppress(FileNotFoundError):  # deleted just now
                archive.write(Upload(name).file, f"uploads/{name[:2]}/{name}", ZIP_STORED)
    return counts
