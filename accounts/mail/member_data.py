from yolonews.core.member_data import MemberData, register

from . import keys


@register
class MailData(MemberData):
    left_alone = {
        keys.email_owners: "`close.lua` takes the id out, along with the address.",
        keys.mailed_link: "It stops working when the account closes, and then expires.",
    }
