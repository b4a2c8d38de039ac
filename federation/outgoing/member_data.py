from yolonews.core.member_data import MemberData, register

from . import keys


@register
class LetterData(MemberData):
    left_alone = {keys.letters: "It holds only ids, until they are delivered."}
