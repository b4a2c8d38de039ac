from yolonews.core.member_data import ClosedAccount, MemberData, register

from . import keys


@register
class SubscriptionData(MemberData):
    covers = (keys.subscribers, keys.silencers)  # not exported: they have no index by member
    scans_the_site = True

    def erase(self, account: ClosedAccount) -> None:
        for key in self.scan(keys.subscribers):
            self.redis.zrem(key, account.id)
        for key in self.scan(keys.silencers):
            self.redis.srem(key, account.id)
