from yolonews.core.member_data import MemberData, register

from . import keys


@register
class RestrictionData(MemberData):
    left_alone = dict.fromkeys(
        (keys.block, keys.plonk), "It expires. The sanction is exported with the account."
    )
