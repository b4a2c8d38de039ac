from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import Json, MemberData, Spammer, register

from . import keys
from .api import MailDraftSerializer
from .models import MailDraft


@register
class MailDraftData(MemberData):
    deleted_at_closing = (keys.mail_drafts,)
    exports = {"mail_drafts": object_list()}

    def export(self, user: User) -> Json:
        return {"mail_drafts": list(map(MailDraftSerializer.dump, MailDraft.objects.of(user)))}

    def export_without_messages(self, user: User) -> Json:
        return {"mail_drafts": []}

    def purge(self, spammer: Spammer) -> None:
        self.redis.delete(keys.mail_drafts(spammer.id))
