"""Loads and runs Lua scripts. `docs/architecture.md` describes what a script can use."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import hiredis
import orjson
from django.conf import settings
from django.core.signals import setting_changed
from redis.exceptions import NoScriptError

from . import clock, errors, store
from .keyspace import PLACEHOLDER, declarations
from .outages import RETRY_AFTER

INCLUDE = re.compile(r"^--include (\S+)$", re.MULTILINE)
KEEPS_PAGES = re.compile(r"^--keeps cached pages", re.MULTILINE)
PIPELINE_LENGTH = 200


class Assembled(NamedTuple):
    """A script that lacks only the values of the settings that it uses."""

    head: str
    settings: list[str]
    body: str
    writes: bool


class Compiled(NamedTuple):
    source: str
    sha: str
    writes: bool


def source_of(name: str, folder: str = "lua") -> str:
    """`posts/comments/add` is `posts/comments/lua/add.lua`."""
    feature, _, stem = re.sub("^core/", "yolonews/core/", name).rpartition("/")
    return Path(settings.BASE_DIR, feature, folder, f"{stem}.lua").read_text("utf-8")


def _with_includes(source: str, seen: set[str]) -> str:
    def expand(line: re.Match[str]) -> str:
        if line[1] in seen:
            return ""
        seen.add(line[1])
        return _with_includes(source_of(line[1], "lua/includes"), seen)

    return INCLUDE.sub(expand, source)


def _key_function(name: str) -> str:
    literals = PLACEHOLDER.split(declarations()[name].key.pattern)[::2]
    parameters = [f"p{n}" for n in range(len(literals) - 1)]
    rest = "".join(f"..{p}..'{text}'" for p, text in zip(parameters, literals[1:], strict=True))
    return f"function({','.join(parameters)}) return '{literals[0]}'{rest} end"


@cache
def _assemble(name: str) -> Assembled:
    shebang, _, body = source_of(name).partition("\n")
    frame = source_of("core/frame", "lua/includes")
    source = _with_includes(frame.replace("--script", body), set())
    writes = "no-writes" not in shebang
    if writes and not KEEPS_PAGES.search(source):
        source = source.replace("--on success", "call('SET', keys.site_version(), VERSION)")

    def used(table: str) -> list[str]:
        return sorted(set(re.findall(rf"(?<![\w.]){table}\.(\w+)", source)))

    keys = ",".join(f"{key}={_key_function(key)}" for key in used("keys"))
    return Assembled(f"{shebang}\nlocal keys = {{{keys}}}", used("settings"), source, writes)


@cache
def _compile(name: str) -> Compiled:
    head, names, body, writes = _assemble(name)
    rules = ",".join(f"{rule}={json.dumps(getattr(settings, rule))}" for rule in names)
    source = f"{head} local settings = {{{rules}}}\n{body}"
    return Compiled(source, hashlib.sha1(source.encode()).hexdigest(), writes)


setting_changed.connect(lambda **_: _compile.cache_clear(), weak=False)


def _encode(args: dict[str, Any]) -> bytes:
    # Left out, None arrives as nil; JSON's null would be truthy in Lua.
    args = {"now": clock.override, **args}
    return orjson.dumps({name: value for name, value in args.items() if value is not None})


def _wait_for_replicas() -> None:
    # WAIT covers this connection's own writes, and a repeated request may have made none.
    # On a new connection it might be a new primary that answers, for a write that it never had.
    store.execute("PUBLISH", "replicas", "", may_reconnect=False)
    wanted, milliseconds = settings.WAIT_FOR_REPLICAS, int(settings.REDIS_TIMEOUT * 500)
    if store.execute("WAIT", wanted, milliseconds, may_reconnect=False) < wanted:
        raise errors.Unavailable(
            "The site can't confirm that this is saved. Try again in a moment.",
            "not_replicated",
            retry_after=RETRY_AFTER,
        )


def _decode(reply: str | bytes) -> Any:
    outcome = orjson.loads(reply)
    return errors.from_script(outcome) if "status" in outcome else outcome.get("result")


class Script:
    """One atomic step. Takes named arguments; returns the script's result or raises its refusal.

    Lua has one empty table, which arrives as `{}` even where a list was meant.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, /, **args: Any) -> Any:
        script, payload = _compile(self.name), _encode(args)
        try:
            reply = store.execute("EVALSHA", script.sha, 0, payload)
        except NoScriptError:
            reply = store.execute("EVAL", script.source, 0, payload)
        result = _decode(reply)
        if isinstance(result, errors.Refusal):
            raise result
        if script.writes and settings.WAIT_FOR_REPLICAS:
            _wait_for_replicas()
        return result

    def many(self, calls: Iterable[dict[str, Any]]) -> list[Any]:
        """Runs the script once per call, pipelined. Refusals are returned, not raised."""
        script, connection = _compile(self.name), store.new_connection()
        results: list[Any] = []
        pending, unread = iter(calls), 0
        try:
            connection.connect()
            connection.send_command("SCRIPT", "LOAD", script.source)
            connection.read_response()
            while True:
                # Made while Redis is still working through the batch before.
                batch: list[Any] = [
                    ("EVALSHA", script.sha, 0, _encode(args))
                    for args in islice(pending, PIPELINE_LENGTH)
                ]
                if batch:
                    connection.send_packed_command([b"".join(map(hiredis.pack_command, batch))])
                results += (
                    _decode(connection.read_response(disable_decoding=True)) for _ in range(unread)
                )
                if not (unread := len(batch)):
                    return results
        finally:
            connection.disconnect()
