"""Reads a file of JSON Lines, a JSON array or CSV, gzipped or not, as numbered rows."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from yolonews.core.errors import Refusal

GZIP_MARK, ZIP_MARK = b"\x1f\x8b", b"PK\x03\x04"
DELIMITERS = ",;\t|"
HEADER_WITHIN = 30
BETWEEN_VALUES = re.compile(r"[\s,]*")
SIGNS_OF_A_STORY = {"url", "text", "tags", "author", "created_at", "id"}
FOOTER = re.compile(r"((grand |sub-?)?totals?|sum|average):?|[-=_*`~]{3,}", re.IGNORECASE)


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


class Row(NamedTuple):
    line: int
    fields: dict[str, Any]
    problem: str = ""


def _text_of(path: Path, encoding: str) -> str:
    try:
        content = path.read_bytes()
        content = gzip.decompress(content) if content.startswith(GZIP_MARK) else content
        if content.startswith(ZIP_MARK):
            raise Refusal(f"{path} is a workbook or a zip file. Save it as CSV.")
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Line {line} is not {encoding} text. Save the file as UTF-8, or name its encoding, "
            "such as --encoding cp1252 or --encoding utf-16."
        ) from None
    except (OSError, EOFError, zlib.error, LookupError) as error:
        raise Refusal(f"Can't read {path}: {getattr(error, 'strerror', None) or error}.") from None


def _field_name(heading: str) -> str:
    return "_".join(heading.lower().replace("-", " ").split())


def _object_row(line: int, value: Any) -> Row:
    if not isinstance(value, dict):
        return Row(line, {}, "It is not a JSON object.")
    return Row(line, {_field_name(name): field for name, field in value.items()})


def _json_lines(lines: list[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        try:
            # Hacker News answers `null` for an item that doesn't exist.
            if line.strip() and (value := orjson.loads(line.strip())) is not None:
                yield _object_row(number, value)
        except orjson.JSONDecodeError as error:
            yield Row(number, {}, f"It is not valid JSON: {error.msg}.")


def _json_array(text: str) -> Iterator[Row]:
    decoder, end, line, counted = json.JSONDecoder(), text.index("[") + 1, 1, 0
    while (gap := BETWEEN_VALUES.match(text, end)) and not text.startswith("]", start := gap.end()):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            yield Row(line, {}, "It is not valid JSON, so the array can't be read past here.")
            return
        if value is not None:
            yield _object_row(line, value)
    if rest := text[start + 1 :].lstrip():
        line += text.count("\n", counted, len(text) - len(rest))
        yield Row(line, {}, "It comes after the end of the array, so the rest is not read.")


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


def _csv_rows(lines: list[str], header: Header) -> Iterator[Row]:
    names = header.names
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise Refusal(f"Line {header.line} has two columns called `{repeated[0]}`.")
    position, broken_at = header.line, 0
    while position < len(lines):
        line, rest = position + 1, (lines[n] for n in range(position, len(lines)))
        reader = csv.reader(rest, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error as error:
            # Going on from the next line, since an open quote swallows the rows below it.
            position = broken_at = line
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
    text = _text_of(path, encoding)
    if not text.strip():
        raise Refusal(f"{path} is empty.")
    if "\x00" in text[:4]:
        raise Refusal(
            f"The file is not {encoding} text. If it is UTF-16, say so with --encoding utf-16-le."
        )
    if re.match(r"\s*\[\s*([{\]]|null)", text):
        return _json_array(text)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = io.StringIO(text, newline="").readlines()
    if header := _find_header(lines):
        return _csv_rows(lines, header)
    if (stray := re.search(r"^\[?\s*{", text, re.MULTILINE)) and stray[0].startswith("["):
        line = text.count("\n", 0, stray.start()) + 1
        raise Refusal(f"A JSON array starts on line {line}. Remove what is above it.")
    # Not by the first line alone, which may be the one bad row.
    if any(line.lstrip().startswith(("{", "null")) for line in lines[:HEADER_WITHIN]):
        return _json_lines(lines)
    raise Refusal("The file is neither JSON nor CSV with a header row that has a `title` column.")
