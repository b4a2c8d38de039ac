from yolonews.core.member_data import MemberData, register

from . import keys


@register
class FederationData(MemberData):
    left_alone = {
        keys.federated_ids: "It holds only digests and ids.",
        keys.lane: "An entry leaves as soon as it is handled.",
    }
