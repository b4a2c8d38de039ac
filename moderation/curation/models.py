from __future__ import annotations

from datetime import datetime
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import SectionRole, User
from posts.lists import keys as list_keys
from posts.tags.models import Tag
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_line, validated

from ..targets import post_at

MAX_PINS = 20


class Curation:
    """Merging duplicates, pins, slow mode and official comments."""

    objects: ClassVar[CurationManager]


MERGE = Script("moderation/curation/merge", changes=[Topic.POSTS])
PIN = Script("moderation/curation/pin", changes=[Topic.POSTS])
END_PINS = Script("moderation/curation/end_pins", changes=[Topic.POSTS])
SET_SLOW_MODE = Script("moderation/curation/set_slow_mode", changes=[Topic.POSTS])
SET_OFFICIAL = Script("moderation/curation/set_official", changes=[Topic.POSTS])


class CurationManager(Manager[Curation]):
    def merge(self, moderator: User, post_id: int, into: int | str, reason: str = "") -> None:
        moderator.require(SectionRole.MODERATOR)
        MERGE(
            actor=moderator.id,
            id=post_id,
            into=post_at(into, "into", moderator).id,
            reason=checked_reason(reason),
        )

    def unmerge(self, moderator: User, post_id: int, reason: str = "") -> None:
        moderator.require(SectionRole.MODERATOR)
        MERGE(actor=moderator.id, id=post_id, reason=checked_reason(reason))

    def pin(
        self,
        moderator: User,
        post_id: int,
        label: str = "",
        tag: str = "",
        until: datetime | None = None,
        reason: str = "",
        in_section: bool = False,
    ) -> None:
        """To the front page, a tag, or its section. What isn't public, and what a section's moderators pin, goes there."""
        moderator.require(SectionRole.MODERATOR)
        if until and until.timestamp() <= clock.now():
            raise Invalid.of(until=_("That time has passed."))
        pin = {
            "label": validated("label", clean_line, label, _("label"), 30, False),
            "in_section": in_section,
            "tag": Tag.objects.get(tag).tag if tag.strip() else "",
            **({"ends": until.timestamp()} if until else {}),
        }
        PIN(actor=moderator.id, id=post_id, pin=pin, reason=checked_reason(reason))

    def unpin(self, moderator: User, post_id: int, reason: str = "") -> None:
        moderator.require(SectionRole.MODERATOR)
        PIN(actor=moderator.id, id=post_id, reason=checked_reason(reason))

    def end_pins(self) -> None:
        if self.redis.zcount(
            list_keys.pin_ends(), "-inf", clock.now()
        ):  # a write would outdate cached pages
            END_PINS()

    def set_slow_mode(self, moderator: User, post_id: int, seconds: int, reason: str = "") -> None:
        moderator.require(SectionRole.MODERATOR)
        SET_SLOW_MODE(
            actor=moderator.id,
            id=post_id,
            seconds=min(seconds, clock.DAY),
            reason=checked_reason(reason),
        )

    def set_official(
        self, moderator: User, comment_id: int, official: bool, reason: str = ""
    ) -> None:
        moderator.require(SectionRole.MODERATOR)
        SET_OFFICIAL(
            actor=moderator.id, id=comment_id, official=official, reason=checked_reason(reason)
        )


Curation.objects = CurationManager()
