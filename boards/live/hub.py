"""Hands each pushed event to the streams that listen to its channel."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from django.conf import settings

from yolonews.core import languages
from yolonews.core.background.push import News, Pushed
from yolonews.core.http import to_json

from ..models import Message
from ..serializers import MessageSerializer
from .grants import Grant


def frame(event_id: int, event: str, data: object) -> bytes:
    return b"id: %d\nevent: %s\ndata: %s\n\n" % (event_id, event.encode(), to_json(data))


def _as_frame(pushed: Pushed) -> bytes:
    data = pushed.data
    if pushed.event == "message":
        with languages.speaking(settings.LANGUAGE):  # all listeners get the same bytes
            data = MessageSerializer.dump(Message.from_record(data))
    return frame(pushed.id, pushed.event, {**data, "channel": pushed.channel})


@dataclass(eq=False)
class Listener:
    grants: list[Grant]
    # A browser can be ahead of this process, having read its page a moment ago.
    seen: int
    frames: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)
    dropped: asyncio.Future[None] = field(default_factory=asyncio.Future)

    def offer(self, data: bytes) -> None:
        if self.frames.qsize() < settings.MAX_STREAM_LAG:
            self.frames.put_nowait(data)
        else:
            self.drop()

    def drop(self) -> None:
        if not self.dropped.done():
            self.dropped.set_result(None)


class Hub:
    def __init__(self) -> None:
        self.last_id = 0
        self.listeners: set[Listener] = set()
        self._by_channel: dict[str, set[Listener]] = defaultdict(set)
        self._backlog: dict[int, tuple[str, bytes]] = {}

    def join(self, listener: Listener, newest_id: int) -> None:
        """Starts with what the listener missed. `newest_id` is Redis's, which may be ahead of ours."""
        channels = {grant.channel for grant in listener.grants}
        if self.last_id - settings.PUSH_BACKLOG <= listener.seen <= max(newest_id, self.last_id):
            later = (self._backlog.get(n) for n in range(listener.seen + 1, self.last_id + 1))
            listener.offer(b"".join(event[1] for event in later if event and event[0] in channels))
        else:
            self._tell_to_reload(listener)
        self.listeners.add(listener)
        for channel in channels:
            self._by_channel[channel].add(listener)

    def leave(self, listener: Listener) -> None:
        self.listeners.discard(listener)
        for grant in listener.grants:
            self._by_channel[grant.channel].discard(listener)
            if not self._by_channel[grant.channel]:
                del self._by_channel[grant.channel]

    def publish(self, news: News) -> None:
        # Either more happened than the log holds, or a restore or failover set the count back.
        has_gap = not 0 <= news.last_id - self.last_id <= settings.PUSH_BACKLOG
        self.last_id = news.last_id
        if has_gap:
            self._backlog.clear()
        for pushed in news.events:
            self._backlog.pop(int(pushed.data.pop("retracts", 0)), None)
            self._backlog[pushed.id] = pushed.channel, (data := _as_frame(pushed))
            for listener in () if has_gap else self._by_channel.get(pushed.channel, ()):
                if pushed.id > listener.seen:
                    listener.offer(data)
        while len(self._backlog) > settings.PUSH_BACKLOG:
            del self._backlog[next(iter(self._backlog))]
        for listener in self.listeners if has_gap else ():
            self._tell_to_reload(listener)

    def _tell_to_reload(self, listener: Listener) -> None:
        listener.seen = self.last_id
        listener.offer(frame(self.last_id, "reload", {}))

    def heartbeat(self) -> None:
        """It carries the newest id, so that a reader of a quiet channel can still resume after a break."""
        for listener in self.listeners:
            listener.offer(b": heartbeat\nid: %d\n\n" % max(self.last_id, listener.seen))
