"""The store is Redis. This module has the connections, and the package all that builds on them."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, islice, repeat
from typing import Any
from urllib.parse import urlsplit

import hiredis
from django.conf import settings
from redis import Redis, Sentinel, exceptions
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry
from redis.sentinel import MasterNotFoundError

# redis-py types each reply as "a value or an awaitable", which no caller could use.
Client = Any
Command = tuple[Any, ...]

SENTINEL_TIMEOUT = 0.4
# After a timeout, so that the requests queued behind it needn't each wait for their own.
FAIL_FAST_SECONDS = 0.5
# Redis can't have restarted within this many seconds of a reply, so the connection needs no check.
TOO_SHORT_FOR_A_RESTART = 0.02


class _Request(threading.local):
    timed_out: set[str] | None = None  # the servers; None outside a request
    trips = 0  # of this thread, through any client


_request = _Request()


def start_request() -> None:
    _request.timed_out = set()


def end_request() -> None:
    _request.timed_out = None


def trip_count() -> int:
    return _request.trips


@cache
def _asking_once(connection_class: Any, server: str) -> Any:
    """A request whose Redis has timed out doesn't wait for it again, through any client."""

    def guarded(method: Callable[..., Any], *args: Any, **options: Any) -> Any:
        if _request.timed_out and server in _request.timed_out:
            raise exceptions.TimeoutError("Redis didn't answer a moment ago.")
        try:
            return method(*args, **options)
        except (exceptions.TimeoutError, MasterNotFoundError):
            if _request.timed_out is not None:
                _request.timed_out.add(server)
            raise

    class Connection(connection_class):  # type: ignore[misc]
        def connect(self) -> Any:
            return guarded(super().connect)

        def send_packed_command(self, *args: Any, **options: Any) -> Any:
            _request.trips += 1
            return guarded(super().send_packed_command, *args, **options)

        def read_response(self, *args: Any, **options: Any) -> Any:
            return guarded(super().read_response, *args, **options)

    return Connection


def connect(url: str, timeout: float, decode: bool = True) -> Client:
    redis, parts = _connect(url, timeout, decode), urlsplit(url)
    server = parts.path if parts.scheme == "unix" else parts.netloc
    pool = redis.connection_pool
    pool.connection_class = _asking_once(pool.connection_class, server)
    return redis


def _connect(url: str, timeout: float, decode: bool) -> Client:
    # A command that timed out may still have run; sent again, it would write twice.
    once = {"retry": Retry(NoBackoff(), 0), "protocol": 2}
    options: dict[str, Any] = {
        "decode_responses": decode,
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        **once,
    }
    server: dict[str, Any] = dict(parse_url(url))
    if not settings.REDIS_SENTINELS or server.get("host") != settings.REDIS_SERVICE:
        return Redis.from_url(url, **options)
    tls: dict[str, Any] = {name: value for name, value in server.items() if name.startswith("ssl_")}
    tls["ssl"] = bool(server.pop("connection_class", None))
    patience = {"socket_timeout": SENTINEL_TIMEOUT, "socket_connect_timeout": SENTINEL_TIMEOUT}
    sentinels = Sentinel(
        settings.REDIS_SENTINELS,
        sentinel_kwargs={
            "password": settings.REDIS_SENTINEL_PASSWORD or None,
            **patience,
            **once,
            **tls,
        },
    )
    server.pop("port", None)
    return sentinels.master_for(server.pop("host"), **server | tls | options)


@cache
def client() -> Client:
    return connect(settings.REDIS_URL, settings.REDIS_TIMEOUT)


@cache
def cache_client() -> Client:
    return connect(settings.CACHE_URL, settings.REDIS_TIMEOUT)


class CacheConnections:
    """Makes django-redis use the same connection options, Sentinel included, as the store."""

    def __init__(self, options: dict[str, Any]) -> None:
        pass

    @staticmethod
    @cache
    def connect(url: str) -> Client:
        return connect(url, settings.REDIS_TIMEOUT, decode=False)

    def disconnect(self, connection: Client) -> None:
        connection.connection_pool.disconnect()


def new_connection() -> Any:
    pool = client().connection_pool
    return pool.connection_class(**pool.connection_kwargs)


class _ThreadConnection(threading.local):
    """One connection for each thread. Going through redis-py's pool costs more than most commands."""

    owner: Client = None
    connection: Any = None
    last_reply = 0.0

    def ready(self) -> Any:
        if self.owner is not client():
            self.owner, self.connection = client(), new_connection()
        try:
            is_warm = time.monotonic() < self.last_reply + TOO_SHORT_FOR_A_RESTART
            if self.connection.is_connected and (is_warm or not self.connection.can_read()):
                return self.connection
        except exceptions.ConnectionError:
            pass  # Redis has restarted since; nothing has been sent, so connecting again is safe
        self.connection.disconnect()
        self.connection.connect()
        return self.connection


_thread_connection = _ThreadConnection()
_frozen_until = 0.0


def _replies(connection: Any, count: int, raw: bool) -> list[Any]:
    if count == 1:
        return [connection.read_response(raw)]
    # After an array's header, hiredis parses them all in one call. One by one, a timeline takes 6% longer.
    connection._parser._reader.feed(b"*%d\r\n" % count)
    replies: list[Any] = connection.read_response(raw)
    if any(map(isinstance, replies, repeat(Exception))):
        raise next(reply for reply in replies if isinstance(reply, Exception))
    return replies


def _exchange(commands: Sequence[Command], raw: bool, may_reconnect: bool = True) -> list[Any]:
    global _frozen_until
    if time.monotonic() < _frozen_until:
        raise exceptions.TimeoutError("Redis didn't answer a moment ago.")
    packed = b"".join(map(hiredis.pack_command, commands))
    try:
        connection = _thread_connection.ready() if may_reconnect else _thread_connection.connection
        connection.send_packed_command([packed], check_health=False)
        replies = _replies(connection, len(commands), raw)
    except BaseException as error:
        if isinstance(error, exceptions.TimeoutError):
            _frozen_until = time.monotonic() + FAIL_FAST_SECONDS
        if len(commands) > 1 and _thread_connection.connection:
            _thread_connection.connection.disconnect()  # or unread replies might go to the next request
        raise
    _thread_connection.last_reply = time.monotonic()
    return replies


def execute(*command: Any, may_reconnect: bool = True) -> Any:
    """One command, with its reply undecoded. For the paths that every request takes."""
    return _exchange([command], True, may_reconnect)[0]


def pipelined(*commands: Command) -> list[Any]:
    """Commands in one trip, which is cheaper than a script. Others' writes may come between them."""
    return _exchange(commands, False) if commands else []


def grouped(*groups: Sequence[Command]) -> list[list[Any]]:
    """Like `pipelined`, for several groups of commands. Gives a list of replies for each group."""
    replies = iter(pipelined(*chain(*groups)))
    return [list(islice(replies, len(group))) for group in groups]
