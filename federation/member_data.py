from yolonews.core.member_data import ClosedAccount, MemberData, register

from . import keys


@register
class FederationData(MemberData):
    covers = (keys.actor, keys.remote_followers)
    left_alone = {keys.federated_ids: "It holds only digests and ids."}

    def erase(self, account: ClosedAccount) -> None:
        self.redis.unlink(keys.actor("user", account.id), keys.remote_followers("user", account.id))
