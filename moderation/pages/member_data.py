from yolonews.core.member_data import MemberData, register

from . import keys


@register
class PageData(MemberData):
    left_alone = {keys.page_history: "It has only the ids of admins, whose acts stay on record."}
