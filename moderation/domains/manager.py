from accounts.models import Role, User
from posts import keys
from yolonews.core.links import clean_domain
from yolonews.core.manager import Manager
from yolonews.core.paging import FIRST_PAGE, Page, Window, page_of_list
from yolonews.core.scripts import Script
from yolonews.core.validation import checked_reason, validated

from .models import BannedDomain

SET_BANNED = Script("moderation/domains/set_banned")


class BannedDomainManager(Manager[BannedDomain]):
    def all(self, moderator: User, window: Window = FIRST_PAGE) -> Page[BannedDomain]:
        moderator.require(Role.MODERATOR)
        bans = sorted(self.redis.hscan_iter(keys.banned_domains(), count=1000))
        return page_of_list([BannedDomain(*ban) for ban in bans], window)

    def set_banned(
        self, moderator: User, domain: str, banned: bool, reason: str = ""
    ) -> BannedDomain:
        moderator.require(Role.MODERATOR)
        ban = BannedDomain(
            validated("domain", clean_domain, domain), checked_reason(reason, required=banned)
        )
        SET_BANNED(actor=moderator.id, domain=ban.domain, banned=banned, reason=ban.reason)
        return ban
