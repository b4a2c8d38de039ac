from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

import orjson

from posts import keys as post_keys
from posts import visibility
from yolonews.core import audit, store
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window


class PublicLog:
    objects: ClassVar[PublicLogManager]


class PublicLogManager(Manager[PublicLog]):
    def newest(self, window: Window = FIRST_PAGE) -> Page[audit.Entry]:
        """A correction has its old and new values, as long as its post is public."""
        entries = audit.newest(window)
        corrected = {entry.facts["id"] for entry in entries if entry.event == "corrected_post"}
        asked = (
            ("HMGET", post_keys.post(id_), "corrections", *visibility.FIELDS) for id_ in corrected
        )
        changes = [
            change
            for history, *stored in store.pipelined(*asked)
            if history and visibility.is_public(dict(zip(visibility.FIELDS, stored, strict=True)))
            for change in orjson.loads(history)
        ]
        return Page(
            [replace(e, changes=[c for c in changes if c["entry"] == e.id]) for e in entries],
            entries.next,
        )


PublicLog.objects = PublicLogManager()
