"""Streams a file of JSON or CSV, compressed or not, as numbered rows."""

import bz2
import csv
import gzip
import io
import lzma
import re
import tarfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TextIO, cast

import orjson
import pyzstd

from yolonews.core.errors import Refusal

from . import json_stream

ZIP_MARK = b"PK\x03\x04"
# By how a file starts. Reddit's dumps are packed with a window of 2 GB.
OPENERS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd|.\x2a\x4d\x18": partial(
        pyzstd.open, level_or_option={pyzstd.DParameter.windowLogMax: 31}
    ),
}
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, pyzstd.ZstdError, tarfile.TarError)
DELIMITERS = ",;\t|"
HEADER_WITHIN = 30
BETWEEN_VALUES = json_stream.BETWEEN_VALUES
PEEK = 1_000_000  # characters that are looked at to tell the format
MAX_CELL = 10_000_000
MAX_LINE = json_stream.MAX_VALUE_SIZE
MAX_DEPTH = 450  # Algolia's items take two levels for each level of replies
SIGNS_OF_A_STORY = {"url", "text", "tags", "author", "created_at", "id"}
STRAY_JSON = re.compile(r"^\[?\s*{.*", re.MULTILINE)
FOOTER = re.compile(r"((grand |sub-?)?totals?|sum|average):?|[-=_*`~]{3,}", re.IGNORECASE)


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


class Row(NamedTuple):
    line: int
    fields: dict[str, Any]
    problem: str = ""


def unpacked(path: Path) -> BinaryIO:
    with path.open("rb") as file:
        start = file.read(10)
    opener = next(
        (opener for mark, opener in OPENERS.items() if re.match(mark, start, re.DOTALL)), open
    )
    return cast(BinaryIO, opener(path, "rb"))


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Refusal(
            f"Can't read {path}: {str(getattr(error, 'strerror', None) or error).rstrip('.')}."
        ) from None


def _open(path: Path, encoding: str, errors: str = "strict") -> TextIO:
    with path.open("rb") as file:
        if file.read(len(ZIP_MARK)) == ZIP_MARK:
            raise Refusal(f"{path} is a workbook or a zip file. Save it as CSV, or unpack it.")
    return io.TextIOWrapper(unpacked(path), encoding, errors, newline="")


@contextmanager
def reading(path: Path, encoding: str) -> Iterator[TextIO]:
    try:
        with refusing_damage(path), _open(path, encoding) as text:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
    except UnicodeError:
        raise Refusal(
            f"Line {_first_bad_line(path, encoding)} is not {encoding} text. Save the file as UTF-8, "
            "or name its encoding, such as --encoding cp1252 or --encoding utf-16."
        ) from None
    except (KeyError, IndexError):
        raise
    except LookupError as error:
        raise Refusal(f"Can't read {path}: {error}.") from None


def lines_of(text: TextIO) -> Iterator[str]:
    """It never holds more than the limit, even of a file that is one endless line."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} is longer than {MAX_LINE:,} characters.")
        yield line


def _first_bad_line(path: Path, encoding: str) -> int:
    with suppress(UnicodeError), _open(path, encoding, "replace") as text:
        return next(
            (number for number, line in enumerate(lines_of(text), 1) if "\ufffd" in line), 1
        )
    return 1


def _field_name(heading: str) -> str:
    return "_".join(heading.lower().replace("-", " ").split())


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _depth in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        if not (
            level := [part for parts in inside for part in parts if isinstance(part, dict | list)]
        ):
            return False
    return True


def _object_row(line: int, value: Any) -> Row:
    if not isinstance(value, dict):
        return Row(line, {}, "It is not a JSON object.")
    if _is_too_deep(value):
        return Row(line, {}, f"It is nested more than {MAX_DEPTH} levels deep.")
    return Row(line, {_field_name(name): field for name, field in value.items()})


def _json_lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        try:
            # Hacker News answers `null` for an item that doesn't exist.
            if line.strip() and (value := orjson.loads(line.strip())) is not None:
                yield _object_row(number, value)
        except orjson.JSONDecodeError as error:
            yield Row(number, {}, f"It is not valid JSON: {error.msg}.")


def _json_values(text: TextIO) -> Iterator[Row]:
    try:
        for line, value in json_stream.values(text):
            if value is not None:
                yield _object_row(line, value)
    except json_stream.Broken as broken:
        yield Row(broken.line, {}, broken.problem)


def _find_header(lines: list[str]) -> Header | None:
    """Below any title rows."""
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        if line.lstrip().startswith('{"'):
            break
        readings = [
            Header(number, d, list(map(_field_name, cells)))
            for d in DELIMITERS
            for cells in csv.reader([line], delimiter=d, skipinitialspace=True)
        ]
        if fitting := [header for header in readings if "title" in header.names]:
            return max(fitting, key=lambda header: len(header.names))
    return None


def _csv_row(line: int, cells: list[str], header: Header) -> Row:
    if "".join(cells[len(header.names) :]).strip():
        advice = f"Put quotes around text that holds {header.delimiter!r}."
        return Row(line, {}, f"It has more cells than the header. {advice}")
    fields = dict(zip(header.names, cells, strict=False))
    filled = {name for name, cell in fields.items() if cell.strip()}
    if not filled & SIGNS_OF_A_STORY and FOOTER.fullmatch(fields.get("title", "").strip()):
        return Row(line, {}, "It looks like a total or a ruled line, and not a story.")
    return Row(line, fields)


def _csv_rows(lines: Iterator[str], header: Header) -> Iterator[Row]:
    names = header.names
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise Refusal(f"Line {header.line} has two columns called `{repeated[0]}`.")
    csv.field_size_limit(MAX_CELL)
    position, broken_at = header.line, 0
    again: deque[str] = deque()
    taken: list[str] = []

    def next_line() -> str:
        taken.append(again.popleft() if again else next(lines, ""))
        return taken[-1]

    while True:
        line = position + 1
        taken.clear()
        reader = csv.reader(
            iter(next_line, ""), delimiter=header.delimiter, skipinitialspace=True, strict=True
        )
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            # Going on from the next line, since an open quote swallows the rows below it.
            position = broken_at = line
            again.extendleft(filter(None, reversed(taken[1:])))
            yield Row(line, {}, f"Its quotes don't match ({error}).")
            continue
        position += reader.line_num
        if not "".join(cells).strip() or list(map(_field_name, cells)) == names:
            continue
        if broken_at and len(cells) < len(names):
            yield Row(line, {}, f"It seems to be a part of the row on line {broken_at}.")
        else:
            broken_at = 0
            yield _csv_row(line, cells, header)


def read_rows(path: Path, encoding: str = "utf-8") -> Iterator[Row]:
    with reading(path, encoding) as text:
        start = text.read(PEEK)
    if not start.strip():
        raise Refusal(f"{path} is empty.")
    if "\x00" in start[:4]:
        raise Refusal(
            f"The file is not {encoding} text. If it is UTF-16, say so with --encoding utf-16-le."
        )
    return _rows(path, encoding, start)


def _rows(path: Path, encoding: str, start: str) -> Iterator[Row]:
    first_lines = list(islice(io.StringIO(start, newline=""), HEADER_WITHIN))
    with reading(path, encoding) as text:
        if json_stream.spans_lines(start):
            yield from _json_values(text)
        elif header := _find_header(first_lines):
            yield from _csv_rows(islice(lines_of(text), header.line, None), header)
        elif (stray := STRAY_JSON.search(start)) and (
            stray[0][0] == "[" or stray[0].strip() == "{"
        ):
            line = start.count("\n", 0, stray.start()) + 1
            raise Refusal(f"The JSON starts on line {line}. Remove what is above it.")
        # Not by the first line alone, which may be the one bad row.
        elif any(line.lstrip().startswith(("{", "null")) for line in first_lines):
            yield from _json_lines(lines_of(text))
        else:
            raise Refusal(
                "The file is neither JSON nor CSV with a header row that has a `title` column."
            )


def objects_in(row: Row, name: str) -> Iterator[Row]:
    found = row.fields.get(name) or []
    for each in found if isinstance(found, list) else [None]:
        if isinstance(each, dict):
            yield Row(row.line, {key.lower(): value for key, value in each.items()})
        elif not isinstance(each, int):  # a search hit lists only its children's ids
            yield Row(row.line, {}, f"Its `{name}` must be a list of objects.")
