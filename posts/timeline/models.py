from __future__ import annotations

from functools import partial
from typing import ClassVar

from django.conf import settings

from accounts.follows import keys
from accounts.models import User
from yolonews.core.store import ahead, fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.outages import best_effort
from yolonews.core.store.paging import FIRST_PAGE, Batch, Page, Window, fill_page
from yolonews.core.store.scripts import Script

from ..lists.queries import SPARE, Wanted
from ..models import Post
from ..sections import keys as section_keys
from ..tags import keys as tag_keys


class Timeline:
    """The posts of the people, tags and sections that a reader follows, and the reader's own, newest first."""

    objects: ClassVar[TimelineManager]


READ = Script("posts/timeline/read")
BUILD = Script("posts/timeline/build")
FAN_OUT = Script("posts/timeline/fan_out")
fsck.register("posts/timeline/fsck")
BATCH_SIZE = 200
RENEWED_EVERY = 3600  # seconds; renewing the lifetime on every read would make each a write
TICKS_A_SECOND = 10_000


class TimelineManager(Manager[Timeline]):
    def read(self, reader: User, window: Window = FIRST_PAGE) -> Page[Post]:
        return fill_page(partial(self._batch, reader, Wanted(window.languages)), window)

    def _batch(self, reader: User, which: Wanted, cursor: str | None, count: int) -> Batch[Post]:
        key, wanted = keys.timeline(reader.id), count + SPARE
        follows_lists, newest, size, *lifetimes = ahead.read(
            (
                "EXISTS",
                tag_keys.followed_tags(reader.id),
                section_keys.followed_sections(reader.id),
            ),
            ("ZREVRANGE", key, 0, wanted - 1, "WITHSCORES"),
            ("GET", keys.timeline_size(reader.id)),
            ("TTL", key),
            ("TTL", keys.timeline_size(reader.id)),
        )
        ids, scores = newest[::2], newest[1::2]
        is_built = size == "0" or (ids and size == str(settings.TIMELINE_SIZE))
        lifetime = min(lifetimes) if ids else max(lifetimes)
        if not is_built or lifetime < settings.TIMELINE_LIFETIME - RENEWED_EVERY:
            with best_effort():
                BUILD(reader=reader.id)
        elif not (cursor or follows_lists) and (len(ids) == wanted or 0 < len(ids) < int(size)):
            # The usual case needs no script: a first page, all of which is cached.
            cursors = [
                f"{float(ticks) / TICKS_A_SECOND:.4f}_{post_id}"
                for ticks, post_id in zip(scores, ids, strict=True)
            ]
            return Post.objects.batch_of(reader, ids, cursors, len(ids) == wanted, which)
        found = READ.ask(reader.id, cursor=cursor, count=wanted)
        return Post.objects.batch_of(reader, found["ids"], found["cursors"], found["more"], which)

    def fan_out(self, post_id: int) -> None:
        cursor = None
        while cursor := FAN_OUT(post=post_id, cursor=cursor, count=BATCH_SIZE):
            pass


Timeline.objects = TimelineManager()
