"""Who follows, belongs to, moderates or is barred from a section."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

import orjson
from django.utils.translation import gettext as _

from accounts.models import Role, SectionRole, User
from accounts.mutes import keys as mute_keys
from yolonews.core import clock, store
from yolonews.core.errors import Invalid
from yolonews.core.store import ahead
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason
from yolonews.core.wording import refusal

from . import keys
from .models import Section


def about_choices(reader_id: int | None, section_id: int | None) -> list[store.Command]:
    """Whether they follow it, and whether they have muted it."""
    if not (reader_id and section_id):
        return []
    return [
        ("SISMEMBER", keys.followed_sections(reader_id), section_id),
        ("SISMEMBER", mute_keys.mutes(reader_id), f"section:{section_id}"),
    ]


@dataclass(frozen=True)
class Bar:
    username: str
    ends: float
    reason: str

    @property
    def until(self) -> datetime:
        return clock.as_datetime(self.ends)


class People:
    objects: ClassVar[PeopleManager]


SET_MEMBER = Script("posts/sections/set_member")
SET_CHOICE = Script("posts/sections/set_choice")
ASK = Script("posts/sections/ask")
BAR = Script("posts/sections/bar")
MAX_REQUESTS = 1000
MAX_DAYS = 3650


def require_moderator(user: User, section: Section) -> None:
    user.require(SectionRole.MODERATOR)
    if not section.is_moderated_by(user):
        raise refusal("not_your_section")


class PeopleManager(Manager[People]):
    def followed_ids(self, member: User) -> set[int]:
        return set(map(int, self.redis.smembers(keys.followed_sections(member.id))))

    def muted_ids(self, member: User) -> set[int]:
        mutes = self.redis.sscan_iter(mute_keys.mutes(member.id), "section:*", 5000)
        return {int(mute.removeprefix("section:")) for mute in mutes}

    def choices(self, member: User, section: Section) -> list[bool]:
        return list(map(bool, *ahead.ask(member.id, (about_choices, section.id))))

    def set_followed(self, member: User, section: Section, is_on: bool) -> None:
        SET_CHOICE(actor=member.id, id=section.id, choice="follow", is_on=is_on)

    def set_muted(self, member: User, section: Section, is_on: bool) -> None:
        SET_CHOICE(actor=member.id, id=section.id, choice="mute", is_on=is_on)

    def moderators(self, section: Section) -> list[User]:
        found = User.objects.fetch_many(self.redis.smembers(keys.section_moderators(section.id)))
        return sorted(found, key=lambda user: user.username.lower())

    def _page(self, key: str, window: Window) -> Page[User]:
        ids = self.page_of_ids(key, window)
        return Page(User.objects.fetch_many(ids), ids.next)

    def members(self, moderator: User, section: Section, window: Window = FIRST_PAGE) -> Page[User]:
        require_moderator(moderator, section)
        return self._page(keys.section_members(section.id), window)

    def requests(
        self, moderator: User, section: Section, window: Window = FIRST_PAGE
    ) -> Page[User]:
        require_moderator(moderator, section)
        return self._page(keys.section_requests(section.id), window)

    def set_member(
        self, actor: User, section: Section, user: User, is_member: bool, as_answer: bool = False
    ) -> None:
        """As the answer to a request, it is refused if that no longer stands."""
        if is_member or user.id != actor.id:
            require_moderator(actor, section)
        SET_MEMBER(
            actor=actor.id, id=section.id, user=user.id, is_member=is_member, as_answer=as_answer
        )

    def set_moderator(self, admin: User, section: Section, user: User, is_moderator: bool) -> None:
        if is_moderator or user.id != admin.id:
            admin.require(Role.ADMIN)
        SET_MEMBER(
            actor=admin.id, id=section.id, user=user.id, is_member=is_moderator, as_moderator=True
        )

    def has_asked(self, member: User, section: Section) -> bool:
        return self.redis.zscore(keys.section_requests(section.id), member.id) is not None

    def set_asking(self, member: User, section: Section, asks: bool) -> None:
        ASK(actor=member.id, id=section.id, asks=asks, limit=MAX_REQUESTS)

    def bars(self, moderator: User, section: Section) -> list[Bar]:
        """Those that still hold, soonest to end first."""
        require_moderator(moderator, section)
        stored = self.redis.hgetall(keys.section_bars(section.id))
        details = (
            (user, orjson.loads(stored[str(user.id)])) for user in User.objects.fetch_many(stored)
        )
        bars = (Bar(user.username, each["ends"], each["reason"]) for user, each in details)
        return sorted((bar for bar in bars if bar.ends > clock.now()), key=lambda bar: bar.ends)

    def bar(self, moderator: User, section: Section, user: User, days: int, reason: str) -> None:
        require_moderator(moderator, section)
        if not 1 <= days <= MAX_DAYS:
            raise Invalid.of(days=_("Give 1 to %(limit)s days.") % {"limit": MAX_DAYS})
        reason = checked_reason(reason, required=True)
        BAR(actor=moderator.id, id=section.id, user=user.id, days=days, reason=reason)

    def unbar(self, moderator: User, section: Section, user: User, reason: str = "") -> None:
        require_moderator(moderator, section)
        BAR(actor=moderator.id, id=section.id, user=user.id, reason=checked_reason(reason))


People.objects = PeopleManager()
