from yolonews.core import keys as core_keys
from yolonews.core.member_data import MemberData, register

from . import keys


@register
class SanctionData(MemberData):
    deleted_at_closing = (core_keys.user_history,)  # not exported: it has staff's private notes
    left_alone = dict.fromkeys((keys.sanctioned, keys.purges), "It holds only ids, for staff.")
