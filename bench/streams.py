"""Many open streams on the live process."""

import resource
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from statistics import median
from urllib.parse import urlsplit

from yolonews.core import locks

from .audience import Audience
from .latencies import milliseconds
from .servers import HOST, Server, megabytes_used
from .workloads import ROWS
from .wrk import Request


def _await_all(connections: list[socket.socket], text: bytes) -> None:
    with selectors.DefaultSelector() as waiting:
        for connection in connections:
            waiting.register(connection, selectors.EVENT_READ, bytearray())
        while waiting.get_map():
            ready = waiting.select(60)
            assert ready, "A stream got nothing."
            for key, _ in ready:
                assert isinstance(key.fileobj, socket.socket)
                chunk = key.fileobj.recv(65536)
                assert chunk, "A stream was closed."
                key.data.extend(chunk)
                if text in key.data:
                    waiting.unregister(key.fileobj)


def open_streams(audience: Audience, site: Server) -> Iterator[str]:
    count, token = audience.size.streams, audience.readers[0].token
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(soft, count + 500), hard), hard))
    with site.client() as http, ExitStack() as stack:
        url = urlsplit(Request("/api/boards/free/stream/").check(http).json()["url"])
        connections: list[socket.socket] = []
        while len(connections) < count:
            wave = [
                stack.enter_context(socket.create_connection((HOST, site.port + 1)))
                for _ in range(min(100, count))
            ]
            for connection in wave:
                connection.sendall(Request(f"{url.path}?{url.query}").as_bytes(gzip=False))
            _await_all(wave, b"retry:")
            connections += wave

        deliveries, pages = [], []
        for n in range(5):
            started = time.perf_counter()
            Request("/api/boards/free/messages/", (), token, "POST", {"text": f"Number {n}"}).check(
                http
            )
            pages.append(milliseconds(partial(Request("/", (ROWS,), token).check, http)))
            _await_all(connections, f"Number {n}".encode())
            deliveries.append(time.perf_counter() - started)
        memory = megabytes_used(locks.holder("live") or 0)
    yield f"| {count:,} streams: a message reaches all, live's memory | {max(deliveries):.2f} s, {memory:.0f} MB |"
    yield f"| The front page during that | {median(pages):.1f} ms |"
