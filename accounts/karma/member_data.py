from yolonews.core.member_data import MemberData, register

from . import keys


@register
class KarmaData(MemberData):
    deleted_at_closing = (keys.pending_karma,)  # exported with the account
    left_alone = {keys.users_with_pending_karma: "`close.lua` and the daily job take ids out."}
