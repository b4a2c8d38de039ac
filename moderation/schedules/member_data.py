from yolonews.core.member_data import ClosedAccount, MemberData, Spammer, register

from . import keys
from .models import Schedule


@register
class ScheduleData(MemberData):
    covers = (keys.schedules,)

    def erase(self, account: ClosedAccount) -> None:
        Schedule.objects.remove_all_by(account.id)

    def purge(self, spammer: Spammer) -> None:
        Schedule.objects.remove_all_by(spammer.id)
