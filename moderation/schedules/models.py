"""Posts that recur, such as a monthly "Who is hiring?"."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo

import orjson
from dateutil.relativedelta import relativedelta, weekday
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.writing import stored_writing
from posts.sections.models import Section
from posts.tags.models import Tag
from posts.validation import checked_content, title_fields, url_fields
from posts.visibility import admits
from yolonews.core import clock, languages
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.store.manager import Manager, once
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats
from yolonews.core.text.validation import clean_choice, shortened, validated

from . import keys

REPEATS = ("daily", "weekly", "monthly", "monthly_by_weekday")
MAX_SCHEDULES = 50


def _site_zone() -> ZoneInfo:
    return ZoneInfo(settings.DEFAULT_TIME_ZONE)


@dataclass(frozen=True)
class Schedule:
    objects: ClassVar[ScheduleManager]

    id: int
    user_id: int
    title: str
    text: str
    tags: str
    language: str
    repeat: str
    start: str
    pinned: bool
    section_id: int = 0
    made: int = 0
    last_post_id: int = 0

    @property
    def next_at(self) -> datetime:
        """Counted from the start on the site's clock, so neither a short month nor summer time shifts later ones."""
        start = datetime.fromisoformat(self.start).astimezone(_site_zone())
        if not self.made:  # any sum would forget which of autumn's two equal hours it is
            return start
        if self.repeat == "monthly":
            return start + relativedelta(months=self.made)
        if self.repeat == "monthly_by_weekday":  # a fifth Monday stands for the last
            nth = (start.day + 6) // 7
            day, nth = (31, -1) if nth == 5 else (1, nth)
            return start + relativedelta(
                months=self.made, day=day, weekday=weekday(start.weekday(), nth)
            )
        return start + timedelta(days=self.made * (7 if self.repeat == "weekly" else 1))

    @property
    def section(self) -> Section | None:
        return Section.objects.directory().get(self.section_id)

    @property
    def section_name(self) -> str | None:
        return section.name if (section := self.section) else None

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split()

    def filled(self, text: str) -> str:
        """For the next post."""
        due = self.next_at
        with languages.speaking(self.language):
            values = {
                "{date}": formats.period(due.date().isoformat()),
                "{month}": formats.month(due.date()),
                "{week}": str(due.isocalendar().week),
                "{year}": str(due.isocalendar().year if "{week}" in text else due.year),
            }
        for placeholder, value in values.items():
            text = text.replace(placeholder, value)
        return text

    @property
    def next_title(self) -> str:
        return shortened(self.filled(self.title), settings.MAX_TITLE_LENGTH)


ADD = Script("moderation/schedules/add")
REMOVE = Script("moderation/schedules/remove")
PUBLISH = Script("moderation/schedules/publish", changes=[Topic.POSTS])


class ScheduleManager(Manager[Schedule]):
    noun = "schedule"

    def _all(self) -> list[Schedule]:
        stored = self.redis.hgetall(keys.schedules()).items()
        return sorted(
            (Schedule(int(id_), **orjson.loads(each)) for id_, each in stored), key=lambda s: s.id
        )

    def of(self, moderator: User) -> list[Schedule]:
        moderator.require_moderator()
        return [each for each in self._all() if admits(each.section, moderator)]

    def get(self, moderator: User, schedule_id: int) -> Schedule:
        return self.found(next((s for s in self.of(moderator) if s.id == schedule_id), None))

    def add(
        self,
        moderator: User,
        title: str,
        repeat: str,
        starts_at: datetime,
        text: str = "",
        tags: str | Iterable[str] = (),
        section: str = "",
        pinned: bool = False,
        idempotency_key: str = "",
    ) -> Schedule:
        moderator.require_moderator()
        content, chosen = (
            checked_content(title, "", text, tags),
            Section.objects.chosen(section, moderator),
        )
        if not clock.now() < starts_at.timestamp() <= clock.now() + 366 * clock.DAY:
            raise Invalid.of(starts_at=_("Choose a time within the coming year."))
        schedule = {
            "user_id": moderator.id,
            "title": content["fields"]["title"],
            "text": content["writing"]["text"],
            "tags": " ".join(Tag.objects.allowed(content["fields"]["tags"].split(), moderator)),
            "language": settings.LANGUAGE,
            "repeat": validated("repeat", clean_choice, repeat, _("choice"), REPEATS),
            "start": starts_at.isoformat(),
            "pinned": pinned,
            "section_id": chosen.id if chosen else 0,
            "made": 0,
        }
        retry = once(idempotency_key, moderator.id, "schedule")
        return self.get(
            moderator,
            int(ADD(actor=moderator.id, schedule=schedule, limit=MAX_SCHEDULES, once=retry)),
        )

    def remove(self, moderator: User, schedule_id: int) -> None:
        REMOVE(actor=moderator.id, id=self.get(moderator, schedule_id).id)

    def remove_all_by(self, user_id: int) -> None:
        for schedule in self._all():
            if schedule.user_id == user_id:
                self.redis.hdel(keys.schedules(), schedule.id)

    def publish_due(self) -> None:
        """After downtime, each that was missed appears, with its own date."""
        for schedule in self._all():
            while schedule.next_at.timestamp() <= clock.now() and self._publish(schedule):
                schedule = replace(schedule, made=schedule.made + 1)

    def _publish(self, schedule: Schedule) -> bool:
        fields = title_fields(schedule.next_title) | url_fields("")
        return bool(
            PUBLISH(
                id=schedule.id,
                made=schedule.made,
                fields=fields | {"tags": schedule.tags, "language": schedule.language},
                writing=stored_writing(schedule.filled(schedule.text)).as_argument(),
            )
        )


Schedule.objects = ScheduleManager()
