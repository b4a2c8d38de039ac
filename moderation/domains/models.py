from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from accounts.models import User
from yolonews.core import keys
from yolonews.core.store.manager import REPLACE_ENTRY, Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, page_of_list
from yolonews.core.store.scripts import Script
from yolonews.core.text.links import clean_domains
from yolonews.core.text.validation import Unacceptable, checked_reason, validated


@dataclass(frozen=True)
class BannedDomain:
    objects: ClassVar[BannedDomainManager]

    domain: str
    reason: str


SET_BANNED = Script("moderation/domains/set_banned")


class BannedDomainManager(Manager[BannedDomain]):
    def all(self, moderator: User, window: Window = FIRST_PAGE) -> Page[BannedDomain]:
        moderator.require_moderator()
        bans = sorted(self.redis.hscan_iter(keys.banned_domains(), count=1000))
        return page_of_list([BannedDomain(*ban) for ban in bans], window)

    def set_banned(
        self, moderator: User, domain: str, banned: bool, reason: str = ""
    ) -> BannedDomain:
        """`domain` may list several. Gives the first."""
        moderator.require_moderator()
        is_stored = not banned and self.redis.hexists(keys.banned_domains(), domain)
        domains = [domain] if is_stored else validated("domain", clean_domains, domain)
        reason = checked_reason(reason, required=banned)
        SET_BANNED(actor=moderator.id, domains=domains, banned=banned, reason=reason)
        return BannedDomain(domains[0], reason)

    def reread_all(self) -> None:
        """Bans such as `*.example.org` used to be stored as typed, and stopped nothing."""
        for stored in self.redis.hkeys(keys.banned_domains()):
            with suppress(Unacceptable):  # no domain at all: it stays, to be lifted
                if (domains := clean_domains(stored)) != [stored]:
                    REPLACE_ENTRY(key=keys.banned_domains(), old=stored, new=domains)


BannedDomain.objects = BannedDomainManager()
