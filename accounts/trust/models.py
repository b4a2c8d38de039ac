from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core.caching import Topic
from yolonews.core.site import Site
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text.links import clean_domains, with_parents
from yolonews.core.text.validation import (
    Unacceptable,
    Validation,
    checked_reason,
    clean_line,
    normalize,
)
from yolonews.core.text.words import WordList

from ..models import Role, User
from . import keys

MAX_ENTRIES = 500


@dataclass(frozen=True)
class Probation:
    """What a newcomer still lacks."""

    objects: ClassVar[ProbationManager]

    seconds_left: int
    votes_left: int
    is_approved: bool  # one text of theirs has been, so the next ones don't wait


@dataclass(frozen=True)
class Filters:
    objects: ClassVar[FiltersManager]

    hold_words: list[str]
    refuse_words: list[str]
    blocked_mail_domains: list[str]

    def blocks(self, email: str) -> bool:
        return not set(self.blocked_mail_domains).isdisjoint(
            with_parents(email.rpartition("@")[2].lower())
        )

    @property
    def held(self) -> WordList:
        return _word_list(tuple(self.hold_words))

    @property
    def refused(self) -> WordList:
        return _word_list(tuple(self.refuse_words))


_word_list = lru_cache(maxsize=4)(WordList)


SET_FLAG = Script("accounts/trust/set_flag", changes=[Topic.PEOPLE, Topic.POSTS])
SET_FILTERS = Script("accounts/trust/set_filters")
DECIDE = Script("accounts/trust/decide")
fsck.register("accounts/trust/fsck")


class ProbationManager(Manager[Probation]):
    def of(self, user: User, site: Site) -> Probation | None:
        if not (site.probation and user.is_new):
            return None
        return Probation(
            user.seconds_until_established,
            max(settings.PROBATION_KARMA - user.earned, 0),
            user.is_approved,
        )

    def vouch(self, moderator: User, user: User, vouched: bool, reason: str = "") -> None:
        moderator.require_moderator()
        SET_FLAG(
            actor=moderator.id,
            user=user.id,
            flag="vouched",
            on=vouched,
            reason=checked_reason(reason),
        )

    def let_invite(self, moderator: User, user: User, may_invite: bool, reason: str = "") -> None:
        moderator.require_moderator()
        SET_FLAG(
            actor=moderator.id,
            user=user.id,
            flag="noInvites",
            on=not may_invite,
            reason=checked_reason(reason),
        )

    def mark_as_bot(self, admin: User, user: User, is_bot: bool, reason: str = "") -> None:
        admin.require(Role.ADMIN)
        SET_FLAG(actor=admin.id, user=user.id, flag="bot", on=is_bot, reason=checked_reason(reason))

    def applicants(self, moderator: User, window: Window = FIRST_PAGE) -> Page[User]:
        moderator.require_moderator()
        ids = self.page_of_ids(keys.applications(), window)
        return Page(User.objects.fetch_many(ids), ids.next)

    def decide(self, moderator: User, user_id: int, accept: bool, reason: str = "") -> None:
        """On an application. The reason goes in the mail, and not in the log."""
        moderator.require_moderator()
        DECIDE(actor=moderator.id, user=user_id, accept=accept, reason=checked_reason(reason))

    def networks_of(self, users: list[User]) -> list[str | None]:
        return list(self.redis.mget([keys.network(user.id) for user in users])) if users else []


def _clean_list(name: str, entries: Iterable[str]) -> str:
    lines = [line for entry in entries if (line := clean_line(entry, _("word"), 100, False))]
    if len(lines) > MAX_ENTRIES:
        raise Unacceptable(_("That is more than %(limit)s lines.") % {"limit": MAX_ENTRIES})
    if name == "blocked_mail_domains":
        return "\n".join(
            sorted({d for line in lines for d in clean_domains(line.rpartition("@")[2])})
        )
    return "\n".join(sorted({normalize("NFKC", line).casefold() for line in lines}))


class FiltersManager(Manager[Filters]):
    def get(self) -> Filters:
        names = ("hold_words", "refuse_words", "blocked_mail_domains")
        return Filters(
            *((lines or "").splitlines() for lines in self.redis.hmget(keys.filters(), names))
        )

    def update(self, admin: User, **lists: Iterable[str]) -> Filters:
        admin.require(Role.ADMIN)
        with Validation() as check:
            cleaned = {
                name: check(name, _clean_list, name, entries) for name, entries in lists.items()
            }
        SET_FILTERS(actor=admin.id, lists=cleaned)
        return self.get()


Probation.objects = ProbationManager()
Filters.objects = FiltersManager()
