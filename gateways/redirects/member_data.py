from yolonews.core.member_data import MemberData, register

from . import keys


@register
class RedirectData(MemberData):
    left_alone = {
        keys.old_addresses: "It holds only digests and ids, and leads to no closed account."
    }
