from functools import partial

from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.caching import Topic
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register
from yolonews.core.store.paging import every_item
from yolonews.core.store.scripts import Script

from .. import keys as post_keys
from ..models import Kind
from . import keys
from .models import Poll

WITHDRAW = Script("posts/polls/withdraw", changes=[Topic.POSTS])


@register
class PollData(MemberData):
    covers = (keys.answer_voters,)
    exports = {"poll_answers": object_list()}

    def withdraw(self, user_id: int) -> None:
        for ids in self.ids_in(post_keys.kind_posts(Kind.POLL)):
            WITHDRAW(user=user_id, polls=ids)

    def export(self, user: User) -> Json:
        return {
            "poll_answers": (
                {"poll_id": poll.post.id, "answer": answer.text}
                for poll in every_item(partial(Poll.objects.published, user))
                for answer in poll.answers
                if answer.id == poll.my_answer
            )
        }

    def erase(self, account: ClosedAccount) -> None:
        if account.erase:
            self.withdraw(account.id)

    def purge(self, spammer: Spammer) -> None:
        self.withdraw(spammer.id)
