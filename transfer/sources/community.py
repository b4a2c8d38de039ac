"""Reads the community format: a zip that `export` wrote, or its JSON Lines alone."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from zipfile import BadZipFile, ZipFile, is_zipfile

import msgspec

from yolonews.core.errors import Refusal
from yolonews.core.store import schema

from .. import records
from . import files
from .source import Found, Source

MAX_HEADER_LENGTH = 10_000

_decoder = msgspec.json.Decoder(records.AnyRecord)


def _member_name(archive: ZipFile) -> str | None:
    """Zipping a folder again puts its files one level down."""
    return next((n for n in archive.namelist() if Path(n).name == records.RECORDS_FILE), None)


@contextmanager
def _lines(path: Path, encoding: str) -> Iterator[TextIO]:
    if not is_zipfile(path):
        with files.reading(path, encoding) as text:
            yield text
        return
    try:
        with ZipFile(path) as archive, archive.open(_member_name(archive) or "") as member:
            yield io.TextIOWrapper(member, "utf-8-sig")
    except (BadZipFile, EOFError, zlib.error, UnicodeError) as error:
        raise Refusal(f"{path} is damaged: {error}.") from None


def header_of(path: Path, encoding: str) -> records.Community | None:
    """None if the file is of another format."""
    if is_zip := is_zipfile(path):
        with ZipFile(path) as archive:
            if not _member_name(archive):
                if "dump.rdb" in archive.namelist():
                    raise Refusal(f"{path} is a backup. Load it with `restore`.")
                return None
    with _lines(path, encoding) as text:
        first = next(
            (line for line in iter(lambda: text.readline(MAX_HEADER_LENGTH), "") if line.strip()),
            "",
        )
    try:
        fields = msgspec.json.decode(first)
    except (msgspec.DecodeError, RecursionError):
        fields = None
    if not (isinstance(fields, dict) and fields.get("type") == "community"):
        if is_zip:
            raise Refusal(
                f"The first line of {records.RECORDS_FILE} must be of the type `community`."
            )
        return None
    newest = {"format": records.FORMAT, "stored_format": schema.current_version()}
    if any(isinstance(fields.get(name), int) and fields[name] > newest[name] for name in newest):
        raise Refusal(f"{path} was made by a newer YOLONews.")
    try:
        return msgspec.convert(fields, records.Community)
    except msgspec.ValidationError as error:
        raise Refusal(f"The file's first line is wrong: {error}.") from None


def _from_format_3(record: records.Record) -> records.Record:
    """The rest of an export is migrated once it is stored. By then, a held comment would have been public."""
    if isinstance(record, records.Comment):
        if record.extra.pop("held", "") == "1":
            record.extra["state"] = "held"
        if record.extra.pop("unannounced", "") == "1":
            record.extra["neverShown"] = "1"
    return record


def _found(path: Path, encoding: str, stored_format: int) -> Iterator[Found]:
    with _lines(path, encoding) as text:
        lines = (
            (number, line) for number, line in enumerate(files.lines_of(text), 1) if line.strip()
        )
        next(lines)
        for number, line in lines:
            try:
                record = _decoder.decode(line.strip())
                yield Found(number, _from_format_3(record) if stored_format == 3 else record)
            except msgspec.DecodeError as error:
                yield Found(number, None, f"{error}.")
            except RecursionError:
                yield Found(number, None, "It is nested too deeply.")


def source_of(path: Path, header: records.Community, encoding: str, name: str = "") -> Source:
    last_ids = {str(kind): last for kind, last in header.last_ids.items()}
    return Source(
        name or header.source,
        _found(path, encoding, header.stored_format),
        header.complete,
        last_ids,
        stored_format=header.stored_format,
        is_members_only=header.members_only,
        sign_up=header.sign_up,
    )
