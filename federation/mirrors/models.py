from __future__ import annotations

from collections.abc import Collection
from typing import ClassVar

from django.conf import settings

from posts.sections import keys as section_keys
from posts.sections.models import Section
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script

from ..protocol.addresses import host_of
from . import keys

SET_STATE = Script("federation/mirrors/set_state", changes=[Topic.SECTIONS, Topic.SITE])
DROP = Script("federation/mirrors/drop", changes=[Topic.POSTS])


class Mirror:
    """A section that follows a community on another server."""

    objects: ClassVar[MirrorManager]


class MirrorManager(Manager[Mirror]):
    def all(self) -> list[Section]:
        return [section for section in Section.objects.directory().sections if section.mirror_id]

    def of(self, address: str) -> Section | None:
        return next((section for section in self.all() if section.mirror_id == address), None)

    def _set_state(self, section: Section, state: str) -> None:
        SET_STATE(id=section.id, address=section.mirror_id, state=state)

    def note_answer(self, address: str, is_accepted: bool) -> None:
        if section := self.of(address):
            self._set_state(section, "following" if is_accepted else "refused")

    def ask_again(self) -> None:
        for section in self.all():
            if section.mirror_state == "asked":
                self._set_state(section, "asked")

    def _drop(self, post_id: str, even_if_pinned: bool = False) -> None:
        while DROP(id=post_id, even_if_pinned=even_if_pinned):
            pass

    def drop_old_threads(self) -> None:
        quiet_since = clock.now() - settings.MIRROR_LIFETIME
        while ids := self.redis.zrangebyscore(
            keys.mirrored_threads(), "-inf", f"({quiet_since}", 0, 100
        ):
            for post_id in ids:
                self._drop(post_id)

    def end_those_of(self, hosts: Collection[str]) -> None:
        """With the threads that they brought."""
        for section in self.all():
            if host_of(section.mirror_id) in hosts:
                for post_id, _score in self.redis.zscan_iter(
                    section_keys.section_posts(section.id), count=200
                ):
                    self._drop(post_id, even_if_pinned=True)
                self._set_state(section, "ended")


Mirror.objects = MirrorManager()
