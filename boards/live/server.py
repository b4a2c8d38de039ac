"""An ASGI application that does nothing but Server-Sent Events."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings

from yolonews.core.background import push
from yolonews.core.errors import Invalid, NotFound, Unavailable
from yolonews.core.http import to_json
from yolonews.core.store.outages import RETRY_AFTER, as_refusal, best_effort

from . import grants
from .hub import Hub, Listener

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

# The address is the only credential, so any origin may use one.
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Last-Event-ID",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}

logger = logging.getLogger(__name__)


async def _start(
    send: Send, status: int, content_type: str, extra: dict[str, str] | None = None
) -> None:
    headers = {**HEADERS, "Content-Type": content_type, **(extra or {})}
    await send(
        {
            "type": "http.response.start",
            "status": status,
            "headers": [(k.encode(), v.encode()) for k, v in headers.items()],
        }
    )


async def _answer(
    send: Send, data: object, status: int = 200, extra: dict[str, str] | None = None
) -> None:
    await _start(send, status, "application/json", extra)
    await send({"type": "http.response.body", "body": to_json(data)})


async def _send_frames(listener: Listener, send: Send) -> None:
    data = b"retry: 1000\n\n"
    while True:
        await send({"type": "http.response.body", "body": data, "more_body": True})
        data = await listener.frames.get()


async def _wait_for_disconnect(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.drop()


async def _trickle(receive: Receive, send: Send) -> None:
    """For `doctor`: a proxy that buffers doesn't pass this line on before the end."""
    await _start(send, 200, "text/event-stream; charset=utf-8")
    await send({"type": "http.response.body", "body": b": trickle\n\n", "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(6):
            while (await receive())["type"] != "http.disconnect":
                pass
        return
    await send({"type": "http.response.body"})


class LiveServer:
    def __init__(self) -> None:
        self.hub = Hub()
        self.has_backlog = asyncio.Event()

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run(receive, send)
        elif scope["method"] == "OPTIONS" or scope["path"].endswith("/healthz"):
            await _answer(send, {"status": "ok", "streams": len(self.hub.listeners)})
        elif scope["path"].endswith("/trickle"):
            await _trickle(receive, send)
        else:
            await self._serve(scope, receive, send)

    async def _serve(self, scope: Event, receive: Receive, send: Send) -> None:
        try:
            listener = await self._admit(scope)
        except Exception as error:
            if not (refusal := as_refusal(error)):
                logger.exception("Can't open a stream.")
                raise
            await _answer(send, refusal.as_json(), refusal.status, refusal.headers)
        else:
            await self._stream(listener, receive, send)

    async def _admit(self, scope: Event) -> Listener:
        if scope["method"] != "GET" or not scope["path"].endswith("/stream"):
            raise NotFound("There is nothing at this address.")
        query = parse_qs(scope["query_string"].decode("latin-1"))
        # A browser sends the header when it reconnects, and has only the address the first time.
        seen = (
            dict(scope["headers"]).get(b"last-event-id")
            or query.get("last_event_id", [""])[0].encode()
        )
        if seen and not (seen.isdigit() and len(seen) < 15):
            raise Invalid.of(last_event_id="Last-Event-ID must be the id of an event.")
        granted, newest_id = await asyncio.to_thread(
            lambda: (grants.verify(query.get("grant", [])), push.last_id())
        )
        await self.has_backlog.wait()
        if len(self.hub.listeners) >= settings.MAX_STREAMS:
            raise Unavailable(
                "Too many streams are open.", "too_many_streams", retry_after=RETRY_AFTER
            )
        listener = Listener(granted, int(seen or newest_id))
        self.hub.join(listener, newest_id)
        return listener

    async def _stream(self, listener: Listener, receive: Receive, send: Send) -> None:
        tasks = []
        try:
            await _start(send, 200, "text/event-stream; charset=utf-8")
            tasks = [
                asyncio.create_task(_send_frames(listener, send)),
                asyncio.create_task(_wait_for_disconnect(listener, receive)),
            ]
            await listener.dropped
        finally:
            self.hub.leave(listener)
            for task in tasks:
                task.cancel()
        # Ending the response would wait for a slow reader; left unfinished, the server closes it.
        if listener.frames.empty():
            await send({"type": "http.response.body"})

    async def _run(self, receive: Receive, send: Send) -> None:
        await receive()
        threading.Thread(
            target=self._follow, args=[asyncio.get_running_loop()], daemon=True
        ).start()
        checking = asyncio.create_task(self._check_listeners())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        checking.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def _follow(self, loop: asyncio.AbstractEventLoop) -> None:
        for news in push.follow():
            if loop.is_closed():
                return
            if any(pushed.event == "recheck" for pushed in news.events):
                asyncio.run_coroutine_threadsafe(self._drop_lapsed(), loop).result()
            loop.call_soon_threadsafe(self.hub.publish, news)
            loop.call_soon_threadsafe(self.has_backlog.set)

    async def _check_listeners(self) -> None:
        while True:
            await asyncio.sleep(settings.STREAM_HEARTBEAT)
            self.hub.heartbeat()
            await self._drop_lapsed()

    async def _drop_lapsed(self) -> None:
        listeners = list(self.hub.listeners)
        with best_effort():  # while Redis is down, no events are sent, so the check can wait
            lapsed = await asyncio.to_thread(
                grants.lapsed, [g for listener in listeners for g in listener.grants]
            )
            for listener in listeners:
                if not lapsed.isdisjoint(listener.grants):
                    listener.drop()
                    self.hub.leave(listener)
