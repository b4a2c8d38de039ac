from yolonews.core.member_data import MemberData, register

from . import keys


@register
class TwoFactorData(MemberData):
    deleted_at_closing = (keys.recovery_codes,)  # not exported: they are a way into the account
