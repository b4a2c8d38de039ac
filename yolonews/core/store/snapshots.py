"""Takes a consistent snapshot of Redis by acting as a replica, and prepares one for a restore."""

import time
from collections.abc import Iterator
from io import BufferedReader

from redis.exceptions import ResponseError

from .. import clock, keys, store
from ..errors import Conflict, Refusal
from . import schema
from .outages import best_effort

CHUNK = 1024 * 1024


def database() -> int:
    return int(store.client().connection_pool.connection_kwargs.get("db", 0))


def _chunks(stream: BufferedReader, header: bytes) -> Iterator[bytes]:
    """The header gives either the snapshot's length or a mark that follows it."""
    mark = header.removeprefix(b"$EOF:") if header.startswith(b"$EOF:") else b""
    left, held = float("inf") if mark else int(header[1:]), b""
    while left and not (mark and held == mark):
        if not (chunk := stream.read1(int(min(left, CHUNK)))):
            raise Refusal("Redis broke the snapshot off. Its log may say why.")
        left, held = left - len(chunk), held + chunk
        ready = max(len(held) - len(mark), 0)
        yield held[:ready]
        held = held[ready:]


def read() -> Iterator[bytes]:
    """An RDB file of the whole server at one instant. It needs no write, so a full Redis gives it too."""
    connection = store.new_connection()
    try:
        connection.connect()
        connection.send_command("REPLCONF", "capa", "eof", "rdb-only", 1)
        connection.read_response()
        connection.send_command("SYNC")
        with connection._sock.makefile("rb") as stream:
            # Until the snapshot is ready, Redis sends empty lines.
            header = next(
                (line.strip() for line in stream if line.strip()), b"-It closed the connection"
            )
            if not header.startswith(b"$"):
                raise ResponseError(header[1:].decode(errors="replace"))
            yield from _chunks(stream, header)
    except ResponseError as error:
        raise Refusal(
            f"This Redis doesn't hand out snapshots ({str(error).strip()}). Use its provider's snapshots instead."
        ) from None
    except OSError as error:
        raise Refusal(f"Redis broke the snapshot off: {error.strerror or error}.") from None
    finally:
        connection.disconnect()


def note_backup(name: str = "backup") -> None:
    with best_effort():
        store.client().hset(keys.job_runs(), name, clock.now())


def has_backup(name: str) -> bool:
    return bool(store.client().hexists(keys.job_runs(), name))


def keep_only_site(url: str, site_database: int) -> int:
    """Readies a scratch Redis that has loaded a snapshot to become the private one. Gives its number of keys."""
    with store.connect(url, timeout=600) as redis:
        redis.swapdb(site_database, 0)
        if not (version := redis.get(keys.schema_version())):
            raise Refusal("This backup holds no site.")
        if int(version) > schema.current_version():
            raise Conflict(f"This backup is in format {version}, which takes a newer YOLONews.")
        for other in redis.info("keyspace").keys() - {"db0"}:
            with store.connect(f"{url}?db={other.removeprefix('db')}", timeout=600) as caches:
                caches.flushdb()
        redis.config_set("appendonly", "yes")
        while (log := redis.info("persistence"))["aof_rewrite_in_progress"] or log[
            "aof_rewrite_scheduled"
        ]:
            time.sleep(0.05)
        if log["aof_last_bgrewrite_status"] != "ok":
            raise Refusal("Redis can't write the restored data. Is the disk full?")
        return int(redis.dbsize())
