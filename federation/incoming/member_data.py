from yolonews.core.member_data import MemberData, register

from . import keys


@register
class IncomingData(MemberData):
    left_alone = {keys.parked: "An entry leaves within three days."}
