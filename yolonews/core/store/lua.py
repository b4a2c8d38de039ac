"""Joins a Lua script with the frame and its includes, into the one text that Redis takes."""

import hashlib
import json
import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.signals import setting_changed

from .keyspace import PLACEHOLDER, declarations

REQUIRE = re.compile(r"require\('([^']+)'\)")
POSITION = re.compile(r"@?user_script:(\d+)")


class Part(NamedTuple):
    path: str  # empty for the lines that join the files
    text: str


class Compiled(NamedTuple):
    source: str
    sha: str
    writes: bool
    # Where each part starts in `source`, and the file that it came from.
    first_lines: tuple[int, ...] = ()
    paths: tuple[str, ...] = ()

    def with_file_names(self, message: str) -> str:
        """Turns each `user_script:451` of Redis's message into a file and its line."""

        def located(position: re.Match[str]) -> str:
            part = bisect(self.first_lines, line := int(position[1])) - 1
            return f"{self.paths[part]}:{line - self.first_lines[part] + 1}"

        # After that comes the line of the frame that passed the error on.
        return POSITION.sub(located, message.partition(" script: ")[0]).rstrip(": ")


def path_of(name: str, folder: str = "lua") -> str:
    """`posts/comments/add` is `posts/comments/lua/add.lua`."""
    feature, _, stem = re.sub("^(?=core/|migrations/)", "yolonews/", name).rpartition("/")
    return f"{feature}/{folder}/{stem}.lua"


def source_of(name: str, folder: str = "lua") -> str:
    return Path(settings.BASE_DIR, path_of(name, folder)).read_text("utf-8")


def _includes(source: str, seen: set[str]) -> Iterator[Part]:
    """Each in a function of its own, after those that it requires."""
    for name in REQUIRE.findall(source):
        if name not in seen:
            seen.add(name)
            yield from _includes(text := source_of(name, "lua/includes"), seen)
            yield Part("", f"includes['{name}'] = (function()\n")
            yield Part(path_of(name, "lua/includes"), text)
            yield Part("", "end)();\n")


@cache
def _key_function(name: str) -> str:
    literals = PLACEHOLDER.split(declarations()[name].key.pattern)[::2]
    parameters = [f"p{n}" for n in range(len(literals) - 1)]
    rest = "".join(f"..{p}..'{text}'" for p, text in zip(parameters, literals[1:], strict=True))
    return f"function({','.join(parameters)}) return '{literals[0]}'{rest} end"


@cache
def _used(name: str, table: str) -> list[str]:
    source = "".join(part.text for part in _files(name)[1])
    return sorted(set(re.findall(rf"(?<![\w.]){table}\.(\w+)", source)))


def _declarations(name: str) -> str:
    """The `keys` and `settings` tables, with only what the script uses."""
    keys = ",".join(f"{key}={_key_function(key)}" for key in _used(name, "keys"))
    values = ",".join(f"{n}={json.dumps(getattr(settings, n))}" for n in _used(name, "settings"))
    return f"local keys, settings = {{{keys}}}, {{{values}}}\n"


@cache
def _files(name: str) -> tuple[str, list[Part]]:
    shebang, newline, body = source_of(name).partition("\n")
    return shebang, [
        Part(path_of("core/frame"), source_of("core/frame")),
        Part("", "return run(function()\n"),
        *_includes(body, set()),
        Part(path_of(name), newline + body),
    ]


@cache
def compiled(name: str, changed_keys: tuple[str, ...]) -> Compiled:
    shebang, files = _files(name)
    parts = [
        Part("", f"{shebang}\n{_declarations(name)}"),
        *files,
        Part("", f"end, {{{','.join(map(json.dumps, changed_keys))}}})\n"),
    ]
    source = "".join(part.text for part in parts)
    return Compiled(
        source,
        hashlib.sha1(source.encode()).hexdigest(),
        "no-writes" not in shebang,
        tuple(accumulate((part.text.count("\n") for part in parts[:-1]), initial=1)),
        tuple(part.path for part in parts),
    )


setting_changed.connect(lambda **_: compiled.cache_clear(), weak=False)
