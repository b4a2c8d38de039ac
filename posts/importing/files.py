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


def _json_lines(text: str) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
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


def _find_header(lines: list[str]) -> tuple[int, str]:
    """Its position, below any title rows, and the delimiter."""
    for position, line in enumerate(lines[:HEADER_WITHIN]):
        splits = {
            d: list(
                map(_field_name, next(csv.reader([line], delimiter=d, skipinitialspace=True), []))
            )
            for d in DELIMITERS
        }
        if fitting := [d for d in DELIMITERS if "title" in splits[d]]:
            return position, max(fitting, key=lambda d: len(splits[d]))
    raise Refusal("The file is neither JSON nor CSV with a header row that has a `title` column.")


def _csv_rows(text: str) -> Iterator[Row]:
    csv.field_size_limit(len(text) + 1)
    lines = io.StringIO(text, newline="").readlines()
    skipped, delimiter = _find_header(lines)
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=True)
    names = list(map(_field_name, next(reader)))
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise Refusal(f"Line {skipped + 1} has two columns called `{repeated[0]}`.")
    while True:
        line = skipped + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield Row(line, {}, f"Its quotes don't match ({error}).")
            continue
        if "".join(cells[len(names) :]).strip():
            yield Row(
                line,
                {},
                f"It has more cells than the header. Put quotes around text that holds {delimiter!r}.",
            )
        elif "".join(cells).strip() and list(map(_field_name, cells)) != names:
            yield Row(line, dict(zip(names, cells, strict=False)))


def read_rows(path: Path, encoding: str = "utf-8") -> Iterator[Row]:
    text = _text_of(path, encoding)
    if "\x00" in text[:100]:
        raise Refusal(
            "The file is not UTF-8 text. If it is UTF-16, say so with --encoding utf-16-le."
        )
    if re.match(r"\s*\[\s*([{\]]|null)", text):
        return _json_array(text)
    return _json_lines(text) if re.match(r"\s*({|null\s)", text) else _csv_rows(text)
