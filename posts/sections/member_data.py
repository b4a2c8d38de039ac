from rest_framework import serializers

from accounts.models import User
from yolonews.core.api.serializers import name_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register

from . import keys
from .models import Section
from .people import People


@register
class SectionData(MemberData):
    covers = (
        keys.section_members,
        keys.section_moderators,
        keys.section_requests,
        keys.section_bars,
    )
    deleted_at_closing = (keys.followed_sections,)
    exports = {"sections": serializers.DictField(child=name_list())}

    def export(self, user: User) -> Json:
        known = Section.objects.directory().known_to(user)
        ids = {
            "member_of": user.section_ids,
            "moderates": user.moderated_ids,
            "follows": People.objects.followed_ids(user),
            "mutes": People.objects.muted_ids(user),
            "asked_to_join": [
                s.id for s in known if s.listed and People.objects.has_asked(user, s)
            ],
        }
        return {"sections": {part: [s.name for s in known if s.id in ids[part]] for part in ids}}

    def _withdraw_requests(self, user_id: int) -> None:
        for section in Section.objects.directory().sections:
            self.redis.zrem(keys.section_requests(section.id), user_id)

    def erase(self, account: ClosedAccount) -> None:
        self._withdraw_requests(account.id)
        for section in Section.objects.directory().sections:
            self.redis.hdel(keys.section_bars(section.id), account.id)

    def purge(self, spammer: Spammer) -> None:
        self._withdraw_requests(spammer.id)
