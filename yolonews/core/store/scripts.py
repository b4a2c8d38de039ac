"""Runs Lua scripts. `docs/architecture.md` describes what a script can use."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import hiredis
import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from redis.exceptions import NoScriptError, ResponseError

from .. import clock, errors, store, wording
from ..caching import Topic
from . import ahead
from .lua import compiled
from .outages import RETRY_AFTER

PIPELINE_LENGTH = 200
BATCH_SIZE = 20


def _encode(args: dict[str, Any]) -> bytes:
    # Left out, None arrives as nil; JSON's null would be truthy in Lua.
    args = {"now": clock.override, **args}
    return orjson.dumps({name: value for name, value in args.items() if value is not None})


def _wait_for_replicas() -> None:
    # WAIT counts only this connection's writes, and a retried request may have made none, so
    # PUBLISH adds one. No reconnecting: a new primary might confirm a write that it never got.
    store.execute("PUBLISH", "replicas", "", may_reconnect=False)
    wanted, milliseconds = settings.WAIT_FOR_REPLICAS, int(settings.REDIS_TIMEOUT * 500)
    if store.execute("WAIT", wanted, milliseconds, may_reconnect=False) < wanted:
        raise errors.Unavailable(
            _("The site can't confirm that this is saved. Try again in a moment."),
            "not_replicated",
            retry_after=RETRY_AFTER,
        )


def _decode(reply: str | bytes) -> Any:
    return _result_of(orjson.loads(reply))


def _unless_refused(reply: str | bytes) -> Any:
    if isinstance(result := _decode(reply), errors.Refusal):
        raise result
    return result


def _result_of(outcome: dict[str, Any]) -> Any:
    if "refused" in outcome:
        return wording.refusal(outcome["refused"], **outcome.get("facts", {}))
    return outcome.get("result")


class Script:
    """One atomic step. Takes named arguments; returns the script's result or raises its refusal.

    `changes` names the topics whose cached pages and lists a successful run outdates.
    Lua has one empty table, which arrives as `{}` even where a list was meant.
    """

    def __init__(self, name: str, changes: Iterable[Topic] = ()) -> None:
        self.name = name
        self.changes = tuple(changes)

    def __call__(self, /, **args: Any) -> Any:
        """JSON can't hold bytes, so an `attachment` arrives as `ARGV[2]`."""
        script, attachment = compiled(self.name, self.changes), args.pop("attachment", None)
        payload = (_encode(args), attachment) if attachment else (_encode(args),)
        try:
            try:
                reply = store.execute("EVALSHA", script.sha, 0, *payload)
            except NoScriptError:
                reply = store.execute("EVAL", script.source, 0, *payload)
        except ResponseError as error:
            error.args = (script.with_file_names(str(error)),)
            raise
        result = _unless_refused(reply)
        if script.writes and settings.WAIT_FOR_REPLICAS:
            _wait_for_replicas()
        return result

    def _question(self, reader_id: int | None, args: dict[str, Any]) -> list[store.Command]:
        sha = compiled(self.name, self.changes).sha
        return [("EVALSHA", sha, 0, _encode(args | {"viewer": reader_id}))]

    def ask(self, viewer: int | None = None, **args: Any) -> Any:
        """For a script that only reads, and that a page would have read ahead."""
        try:
            [[reply]] = ahead.ask(viewer, (self._question, args))
        except ResponseError:  # the usual way loads the script, or says where it failed
            return self(viewer=viewer, **args)
        return _unless_refused(reply)

    def in_batches(self, calls: Iterable[dict[str, Any]]) -> list[Any]:
        """Like `many`, but quicker, for a script that uses `for_each_in_batch`."""
        remaining = ({name: v for name, v in args.items() if v is not None} for args in calls)
        batches = iter(lambda: list(islice(remaining, BATCH_SIZE)), [])
        outcomes = self.many(({"batch": batch} for batch in batches), PIPELINE_LENGTH // BATCH_SIZE)
        return [_result_of(outcome) for batch in outcomes for outcome in batch]

    def many(self, calls: Iterable[dict[str, Any]], at_once: int = PIPELINE_LENGTH) -> list[Any]:
        """Runs the script once per call, pipelined. Refusals are returned, not raised."""
        script, connection = compiled(self.name, self.changes), store.new_connection()
        results: list[Any] = []
        pending, unread = iter(calls), 0
        try:
            connection.connect()
            connection.send_command("SCRIPT", "LOAD", script.source)
            connection.read_response()
            while True:
                # Each batch is built while Redis is still working on the previous one.
                batch: list[Any] = [
                    ("EVALSHA", script.sha, 0, _encode(args)) for args in islice(pending, at_once)
                ]
                if batch:
                    connection.send_packed_command([b"".join(map(hiredis.pack_command, batch))])
                results += (
                    _decode(connection.read_response(disable_decoding=True)) for _ in range(unread)
                )
                if not (unread := len(batch)):
                    return results
        except ResponseError as error:
            error.args = (script.with_file_names(str(error)),)
            raise
        finally:
            connection.disconnect()
