"""Listens to what this process sends to Redis. Everything still reaches the real server."""

from contextlib import contextmanager
from unittest.mock import patch

from redis.connection import AbstractConnection

from yolonews.core.store.scripts import Script


@contextmanager
def round_trips():
    """Gives a list that gains one readable line per command, or per whole pipeline."""
    trips, running = [], []
    send, run = AbstractConnection.send_packed_command, Script.__call__

    def send_and_note(connection, command, *args, **options):
        words = b"".join(command).decode(errors="replace").split("\r\n")
        line = " ".join(word for word in words if not word.startswith(("*", "$")))
        trips.append(" ".join([*running, line])[:200])
        return send(connection, command, *args, **options)

    def run_and_note(script, /, **args):
        running.append(script.name)
        try:
            return run(script, **args)
        finally:
            running.pop()

    with (
        patch.object(AbstractConnection, "send_packed_command", send_and_note),
        patch.object(Script, "__call__", run_and_note),
    ):
        yield trips
