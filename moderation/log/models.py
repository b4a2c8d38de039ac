from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import orjson

from accounts.models import User
from posts import keys as post_keys
from posts import visibility
from posts.sections.models import Section
from yolonews.core import audit, store
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Batch, Page, Window, fill_page
from yolonews.core.store.scripts import Script


class PublicLog:
    objects: ClassVar[PublicLogManager]


SECTIONS_OF = Script("moderation/log/sections_of")


def in_sight(entries: Sequence[audit.Entry], viewer: User | None) -> list[audit.Entry | None]:
    """None for each that was done in a section that the viewer can't enter, or whose item is in one now."""
    if not (directory := Section.objects.directory()).sections:
        return list(entries)
    item_ids = [entry.item_id or 0 for entry in entries]

    def one(entry: audit.Entry, present: str) -> audit.Entry | None:
        then, now = directory.get(entry.facts.get("section")), directory.get(present)
        is_open = visibility.admits(then, viewer) and visibility.admits(now, viewer)
        return replace(entry, section=then) if is_open else None

    return list(map(one, entries, SECTIONS_OF(ids=item_ids))) if entries else []


def _with_changes(entries: Page[audit.Entry]) -> Page[audit.Entry]:
    """A correction has its old and new values, as long as its post is shown."""
    corrected = {entry.facts["id"] for entry in entries if entry.event == "corrected_post"}
    asked = (("HMGET", post_keys.post(id_), "corrections", *visibility.FIELDS) for id_ in corrected)
    changes = [
        change
        for history, *stored in store.pipelined(*asked)
        if history and visibility.is_shown(dict(zip(visibility.FIELDS, stored, strict=True)))
        for change in orjson.loads(history)
    ]
    return Page(
        [replace(e, changes=[c for c in changes if c["entry"] == e.id]) for e in entries],
        entries.next,
    )


class PublicLogManager(Manager[PublicLog]):
    def newest(
        self, viewer: User | None, window: Window = FIRST_PAGE, section: str = ""
    ) -> Page[audit.Entry]:
        """With the name of a section, only what was done there."""
        wanted = Section.objects.named(section, viewer) if section else None
        return _with_changes(self.read(viewer, window, wanted))

    def read(
        self,
        viewer: User | None,
        window: Window,
        section: Section | None = None,
        user_id: int | None = None,
    ) -> Page[audit.Entry]:
        """With `user_id`, that user's history, for a caller who has checked that staff ask."""

        def batch(cursor: str | None, count: int) -> Batch[audit.Entry]:
            found = audit.newest(Window(cursor, count), user_id)
            shown = (
                e if e and section in (None, e.section) else None
                for e in in_sight(found.items, viewer)
            )
            return Batch(zip((entry.id for entry in found), shown, strict=True), bool(found.next))

        return fill_page(batch, window)


PublicLog.objects = PublicLogManager()
