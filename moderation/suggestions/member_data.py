from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register
from yolonews.core.store.scripts import Script

from . import keys

WITHDRAW = Script("moderation/suggestions/withdraw")
FIELDS = ("title", "tags")


@register
class SuggestionData(MemberData):
    covers = (keys.suggestions,)
    exports = {"suggestions": object_list(help_text="Those still open.")}

    def export(self, user: User) -> Json:
        found = []
        for post_id in self.redis.zrange(keys.open_suggestions(), 0, -1):
            values = self.redis.hmget(
                keys.suggestions(post_id), [f"{user.id} {field}" for field in FIELDS]
            )
            if values != [None, None]:
                found.append({"post_id": int(post_id), **dict(zip(FIELDS, values, strict=True))})
        return {"suggestions": found}

    def withdraw(self, user_id: int) -> None:
        for ids in self.ids_in(keys.open_suggestions()):
            WITHDRAW(user=user_id, ids=ids)

    def erase(self, account: ClosedAccount) -> None:
        self.withdraw(account.id)

    def purge(self, spammer: Spammer) -> None:
        self.withdraw(spammer.id)
