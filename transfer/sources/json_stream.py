"""Reads JSON that is not one value to a line, a piece at a time.

Unlike a streaming parser, it can say on which line each item starts.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TextIO

BETWEEN_VALUES = re.compile(r"[\s,]*")
# The fields of an outer object that hold the items. Algolia's is `hits`.
WRAPPERS = ("hits", "items", "stories", "results", "data")
READ_AT_ONCE = 256_000
MAX_VALUE_SIZE = 20_000_000

_decoder = json.JSONDecoder()


class Broken(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


def spans_lines(start: str) -> bool:
    """Whether a file that starts so is an array, or has an object that a line doesn't hold."""
    start = start.lstrip()
    if re.match(r"\[\s*([{\]]|null)", start):
        return True
    if not start.startswith("{"):
        return False
    with suppress(ValueError, RecursionError):
        end = _decoder.raw_decode(start)[1]
        return "\n" in start[:end] or not start[end:].strip()
    return (
        start.partition("\n")[0].strip() == "{"
        or "\n" not in start
        or start.rstrip().partition("\n")[0].rstrip().endswith("[")
    )


class Scanner:
    def __init__(self, text: TextIO) -> None:
        self.text, self.buffer, self.position, self.line = text, "", 0, 1

    def _read_more(self) -> bool:
        rest = self.buffer[self.position :]
        more = self.text.read(max(READ_AT_ONCE, len(rest))) if len(rest) < MAX_VALUE_SIZE else ""
        self.buffer, self.position = rest + more, 0
        return bool(more)

    def _move_to(self, position: int) -> None:
        self.line += self.buffer.count("\n", self.position, position)
        self.position = position

    def peek(self) -> str:
        """The next character other than a space or a comma; nothing at the end."""
        while True:
            gap = BETWEEN_VALUES.match(self.buffer, self.position)
            self._move_to(gap.end() if gap else self.position)
            if self.position < len(self.buffer) or not self._read_more():
                return self.buffer[self.position : self.position + 1]

    def take(self, character: str) -> bool:
        if found := self.peek() == character:
            self.position += 1
        return found

    def broken(self) -> Broken:
        return Broken(self.line, "It is not valid JSON, so the file can't be read past here.")

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _decoder.raw_decode(self.buffer, self.position)
            except (ValueError, RecursionError):
                if not self._read_more():
                    raise self.broken() from None
                continue
            # A number that ends with the buffer may go on.
            if end < len(self.buffer) or not isinstance(value, int | float):
                self._move_to(end)
                return value
            if not self._read_more():
                raise self.broken()

    def array(self) -> Iterator[tuple[int, Any]]:
        """After its `[`."""
        while not self.take("]"):
            yield self.line, self.value()

    def outer_object(self) -> Iterator[tuple[int, Any]]:
        """After its `{`. Gives the items that it wraps, or else itself."""
        line, fields, wraps = self.line, {}, False
        while not self.take("}"):
            if not isinstance(name := self.value(), str) or not self.take(":"):
                raise self.broken()
            if name in WRAPPERS and "title" not in fields and self.take("["):
                wraps = True
                yield from self.array()
            else:
                fields[name] = self.value()
        if not wraps:
            yield line, fields


def values(text: TextIO) -> Iterator[tuple[int, Any]]:
    """Each with its line: an array's items, or one object after another."""
    scanner = Scanner(text)
    if scanner.take("["):
        yield from scanner.array()
        if scanner.peek():
            raise Broken(
                scanner.line, "It comes after the end of the array, so the rest is not read."
            )
    while scanner.take("{"):
        yield from scanner.outer_object()
    if scanner.peek():
        raise scanner.broken()
