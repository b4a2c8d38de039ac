from yolonews.core.member_data import ClosedAccount, MemberData, register

from . import keys


@register
class DeskData(MemberData):
    covers = (keys.staff_mailed,)

    def erase(self, account: ClosedAccount) -> None:
        self.redis.hdel(keys.staff_mailed(), account.id, f"{account.id} idle")
