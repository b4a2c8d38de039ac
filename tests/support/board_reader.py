"""Follows a real site's board as a browser does, reconnecting with the last id that it saw."""

import threading
from contextlib import suppress

import httpx

from yolonews.core.background import push

from .sites import eventually
from .streams import events_in


class BoardReader:
    def __init__(self, site, person):
        path = person.api("GET", "boards/free/stream/")["url"].partition("/live/")[2]
        self.url = f"http://127.0.0.1:{site.port + 1}/{path}"
        self.last_id, self.texts, self.reloads = str(push.last_id()), [], 0
        self._stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self._follow, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()

    def _follow(self):
        with httpx.Client(trust_env=False, timeout=5) as http:
            while not self._stopping.wait(0.1):
                headers = {"Last-Event-ID": self.last_id}
                with (
                    suppress(httpx.TransportError),
                    http.stream("GET", self.url, headers=headers) as response,
                ):
                    for event in events_in(response.iter_lines()):
                        self._note(event)

    def _note(self, event):
        self.last_id = event.get("id", self.last_id)
        self.reloads += event.get("event") == "reload"
        if event.get("event") == "message":
            self.texts.append(event["data"]["text"])

    def wait_for_more(self):
        before = len(self.texts)
        eventually(lambda: len(self.texts) > before)

    def has_each_message_once(self, load):
        sent = sorted(write.what for write in load.acknowledged if write.kind == "message")
        eventually(lambda: set(self.texts) >= set(sent))
        return sorted(self.texts) == sent
