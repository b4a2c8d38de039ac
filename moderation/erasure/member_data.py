from yolonews.core.member_data import MemberData, register

from . import keys


@register
class ErasureData(MemberData):
    left_alone = {
        keys.erasures: "It holds ids and digests, without which a restore would undo an erasure."
    }
