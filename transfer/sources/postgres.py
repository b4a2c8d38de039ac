"""Copies the wanted tables of a plain `pg_dump` into a scratch database. It needs no PostgreSQL."""

import re
import sqlite3
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import chain
from math import inf
from typing import Any, NamedTuple

from yolonews.core.errors import Refusal

from ..scratch import scratch_database
from .source import Table

COPY = re.compile(r'COPY (?:"?\w+"?\.)?"?(\w+)"? \((.*)\) FROM stdin;')
ESCAPE = re.compile(r"\\(.)")
ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v"}


def _text(value: str) -> str:
    return (
        ESCAPE.sub(lambda found: ESCAPED.get(found[1], found[1]), value) if "\\" in value else value
    )


def _time(value: str) -> float:
    if "infinity" in value or value[4] != "-":  # or a year past 9999
        return inf
    moment = datetime.fromisoformat(value)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


class Columns(NamedTuple):
    """Those of one table. `name=other` is one that another version calls otherwise. One that is missing is null."""

    numbers: str = ""
    texts: str = ""
    flags: str = ""
    times: str = ""
    indexes: str = ""
    needed: str = ""  # without these, the table would be misread

    def readers(self) -> Iterator[tuple[list[str], Callable[[str], Any]]]:
        kinds: Any = (
            (self.numbers, int),
            (self.texts, _text),
            (self.flags, "t".__eq__),
            (self.times, _time),
        )
        return ((names.split("="), read) for columns, read in kinds for names in columns.split())


class Dump:
    """A table that the dump lacks is empty."""

    def __init__(self, *programs: Mapping[str, Columns]) -> None:
        """Which program's it is shows only once it is read, and two may have a table of one name."""
        tables: dict[str, Columns] = {}
        for name, columns in chain.from_iterable(each.items() for each in programs):
            tables[name] = Columns(
                *map(" ".join, zip(tables.get(name, Columns()), columns, strict=True))
            )
        self.tables, self.database = tables, scratch_database()
        self.database.row_factory = sqlite3.Row
        self.counts: Counter[str] = Counter()
        self.present: dict[str, set[str]] = {}
        self._line = 0
        for name, columns in tables.items():
            listed = ", ".join({f'"{names[0]}"': 0 for names, _read in columns.readers()})
            self.database.execute(f"CREATE TABLE {name} ({listed})")

    def load(self, lines: Iterable[str]) -> None:
        numbered, is_whole = enumerate(lines, 1), False
        for _number, line in numbered:
            if start := COPY.match(line):
                self._copy(start[1], start[2].replace('"', "").split(", "), numbered)
            elif line.startswith("INSERT INTO public."):
                raise Refusal(
                    "This dump was made with --inserts. Make it again without that option."
                )
            if line.strip("- \r\n") and not line.startswith("\\"):
                is_whole = "dump complete" in line
        if not is_whole:
            raise Refusal(
                "This dump is cut short: it doesn't end with “PostgreSQL database dump complete”."
            )
        for name, columns in self.tables.items():
            for number, index in enumerate(dict.fromkeys(columns.indexes.split())):
                self.database.execute(f"CREATE INDEX {name}_{number} ON {name} ({index})")

    def _rows(self, name: str, width: int, lines: Iterator[tuple[int, str]]) -> Iterator[list[str]]:
        for self._line, line in lines:
            if (line := line.rstrip("\r\n")) == "\\.":
                return
            if len(cells := line.split("\t")) != width:
                raise Refusal(
                    f"Line {self._line} is not a whole row of `{name}`. The dump is cut short, or was edited."
                )
            self.counts[name] += 1
            yield cells

    def _copy(self, name: str, given: list[str], lines: Iterator[tuple[int, str]]) -> None:
        if name in self.tables and name in self.present:
            raise Refusal(f"This dump has the table `{name}` twice. Dump one database alone.")
        rows = self._rows(name, len(given), lines)
        found = {
            names[0]: (given.index(there), read)
            for names, read in self.tables.get(name, Columns()).readers()
            for there in reversed(names)
            if there in given
        }
        if not found:
            deque(rows, 0)
            return
        self.present[name], places = set(found), list(found.values())
        values = (
            [None if row[at] == "\\N" else read(row[at]) for at, read in places] for row in rows
        )
        listed, marks = ", ".join(f'"{column}"' for column in found), ", ".join("?" * len(found))
        try:
            self.database.executemany(f"INSERT INTO {name} ({listed}) VALUES ({marks})", values)
        except (ValueError, IndexError, OverflowError) as error:
            if isinstance(error, UnicodeError):
                raise
            raise Refusal(
                f"Line {self._line}, in `{name}`, has a value that can't be read: {error}."
            ) from None

    def require(self, tables: Mapping[str, Columns], program: str) -> None:
        for name, columns in tables.items():
            if missing := [
                each for each in columns.needed.split() if each not in self.present.get(name, ())
            ]:
                raise Refusal(
                    f"This dump of {program} lacks `{name}.{missing[0]}`, and can't be read safely without it."
                )

    def rows(self, query: str, *values: object) -> sqlite3.Cursor:
        return self.database.execute(query, values)

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        return next(iter(self.rows(query, *values).fetchone() or [None]))

    def comparison(self, brought: Mapping[str, tuple[str, str]], not_brought: str) -> list[Table]:
        """Of the hundreds of tables, those that an operator would miss."""
        lines = [
            Table(name, self.counts[name], *how)
            for name, how in brought.items()
            if self.counts[name]
        ]
        return lines + [
            Table(name, self.counts[name], "", "not brought")
            for name in not_brought.split()
            if self.counts[name]
        ]
