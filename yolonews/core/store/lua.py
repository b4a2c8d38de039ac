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
from django.utils.module_loading import import_string

from ..discovery import features
from .keyspace import PLACEHOLDER, declarations

REQUIRE = re.compile(r"require\('([^']+)'\)")
EVENT = re.compile(r"Events\.(?:emit|tell_listeners)\('(\w+)'")
LISTENER = re.compile(r"^function On\.(\w+)\(", re.MULTILINE)
CONSTANT = re.compile(r"constant\('([\w.]+)'\)")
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


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"[{_literal(k)}]={_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ",".join(map(_literal, value)) + "}"
    return json.dumps(value)


def source_of(name: str, folder: str = "lua") -> str:
    """With Python's value in place of each `constant('a.dotted.NAME')`."""
    text = Path(settings.BASE_DIR, path_of(name, folder)).read_text("utf-8")
    return CONSTANT.sub(lambda found: _literal(import_string(found[1])), text)


@cache
def listeners() -> dict[str, list[str]]:
    """By event, the includes that listen to it."""
    found: dict[str, list[str]] = {}
    for feature in features():
        name = f"{feature.replace('.', '/')}/listeners"
        if Path(settings.BASE_DIR, path_of(name, "lua/includes")).exists():
            for event in LISTENER.findall(source_of(name, "lua/includes")):
                found.setdefault(event, []).append(name)
    return found


def _includes(source: str, seen: set[str]) -> Iterator[Part]:
    """Those that it requires, and the listeners of its events, each in a function of its own."""
    listening = (name for event in EVENT.findall(source) for name in listeners().get(event, ()))
    for name in (*REQUIRE.findall(source), *listening):
        if name not in seen:
            seen.add(name)
            yield from _includes(text := source_of(name, "lua/includes"), seen)
            yield Part("", f"includes['{name}'] = function()\n")
            yield Part(path_of(name, "lua/includes"), text)
            yield Part("", "end\n")


@cache
def _key_function(name: str) -> str:
    literals = PLACEHOLDER.split(declarations()[name].key.pattern)[::2]
    parameters = [f"p{n}" for n in range(len(literals) - 1)]
    rest = "".join(f"..{p}..'{text}'" for p, text in zip(parameters, literals[1:], strict=True))
    return f"function({','.join(parameters)}) return '{literals[0]}'{rest} end"


def _declarations(files: list[Part]) -> str:
    """The tables `keys`, `settings` and `listeners`, with only what the script uses."""
    source = "".join(part.text for part in files)

    def used(table: str) -> list[str]:
        return sorted(set(re.findall(rf"(?<![\w.]){table}\.(\w+)", source)))

    keys = ",".join(f"{key}={_key_function(key)}" for key in used("keys"))
    values = _literal({name: getattr(settings, name) for name in used("settings")})
    emitted = set(EVENT.findall(source))
    events = _literal({name: on for name, on in listeners().items() if name in emitted})
    return f"local keys, settings, listeners = {{{keys}}}, {values}, {events}\n"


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
        Part("", f"{shebang}\n{_declarations(files)}"),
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
