from yolonews.core.member_data import MemberData, register

from . import keys


@register
class ReviewData(MemberData):
    left_alone = dict.fromkeys(
        (keys.reviewers, keys.review_count, keys.daily_review_count), "Staff's acts stay on record."
    )
