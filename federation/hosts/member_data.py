from yolonews.core.member_data import MemberData, register

from . import keys


@register
class HostData(MemberData):
    covers = (keys.host_accounts,)
    left_alone = {keys.host_follows: "It holds only ids."}
