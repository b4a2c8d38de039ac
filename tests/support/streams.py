"""The live application in this process, where a test can change its settings and be its server."""

import asyncio
import queue
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import orjson

from boards.live.server import LiveServer
from yolonews.core import keys, store

PATIENCE = 30  # only keeps a failure from hanging


def address(person, *channels):
    return person.api("GET", f"stream/?channels={','.join(channels)}")["url"]


def events_in(lines):
    """Each event of a stream as a dict of its fields. A comment is the field without a name."""
    event = {}
    for line in lines:
        if line:
            name, _, value = line.partition(":")
            event[name] = orjson.loads(value) if name == "data" else value.strip()
        elif event:
            yield event
            event = {}


class Call:
    """One ASGI call. Until `reading` is set, its peer takes nothing after the headers."""

    def __init__(self, application, loop, scope, reading=True):
        self.loop, self.sent, self.received = loop, queue.Queue(), asyncio.Queue()
        self.reading = reading
        self.done = asyncio.run_coroutine_threadsafe(
            application(scope, self.received.get, self._send), loop
        )
        self.done.add_done_callback(lambda _: self.sent.put(None))

    async def _send(self, message):
        if message["type"] == "http.response.body" and not self.reading:
            await asyncio.Future()
        self.sent.put(message)

    def tell(self, kind):
        self.loop.call_soon_threadsafe(self.received.put_nowait, {"type": kind})

    def hear(self):
        return self.sent.get(timeout=PATIENCE)


class Stream(Call):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        start = self.hear()
        self.status = start["status"]
        self.headers = {name.decode(): value.decode() for name, value in start["headers"]}
        self.frames = events_in(self._lines())
        self.events = (frame for frame in self.frames if "event" in frame)

    def _lines(self):
        while message := self.hear():
            yield from message.get("body", b"").decode().split("\n")[:-1]

    def json(self):
        return orjson.loads(self.hear()["body"])

    def texts(self, count):
        return [next(self.events)["data"]["text"] for _ in range(count)]

    def wait_for_end(self):
        self.done.result(PATIENCE)

    def close(self):
        self.tell("http.disconnect")
        self.wait_for_end()


class Live:
    def __init__(self, loop):
        self.application, self.loop, self.streams = LiveServer(), loop, []

    def open(self, url, last_event_id=None, *, reading=True):
        parts = urlsplit(url)
        headers = [] if last_event_id is None else [(b"last-event-id", str(last_event_id).encode())]
        scope = {"type": "http", "method": "GET", "path": parts.path, "headers": headers}
        scope["query_string"] = parts.query.encode()
        self.streams.append(Stream(self.application, self.loop, scope, reading))
        return self.streams[-1]


@contextmanager
def running_live():
    loop, others = asyncio.new_event_loop(), set(threading.enumerate())
    (thread := threading.Thread(target=loop.run_forever)).start()
    live = Live(loop)
    lifespan = Call(live.application, loop, {"type": "lifespan"})
    lifespan.tell("lifespan.startup")
    lifespan.hear()
    try:
        yield live
    finally:
        for stream in live.streams:
            stream.done.cancel()
        lifespan.tell("lifespan.shutdown")
        lifespan.done.result(PATIENCE)
        asyncio.run_coroutine_threadsafe(loop.shutdown_default_executor(), loop).result(PATIENCE)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
        # Its subscriber leaves when it next wakes, and other tests count what Redis is sent.
        store.client().publish(keys.push_id(), 0)
        for started in set(threading.enumerate()) - others:
            started.join(PATIENCE)
