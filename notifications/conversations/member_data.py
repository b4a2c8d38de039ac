from collections.abc import Iterator
from functools import partial

from accounts.models import User
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Spammer, register
from yolonews.core.store.paging import every_item
from yolonews.core.store.scripts import Script

from . import keys
from .api import ConversationSerializer, PrivateMessageSerializer
from .models import Conversation, PrivateMessage

WITHDRAW = Script("notifications/conversations/withdraw")
LEAVE = Script("notifications/conversations/leave")


@register
class ConversationData(MemberData):
    covers = (
        keys.conversation,
        keys.private_message,
        keys.user_conversations,
        keys.left_conversations,
    )
    deleted_at_closing = (keys.user_cases,)
    exports = {"conversations": object_list(help_text="Each with its `messages`.")}

    def export(self, user: User) -> Json:
        return {
            "conversations": (
                ConversationSerializer.dump(each) | {"messages": _messages_in(each)}
                for each in every_item(partial(Conversation.objects.of, user))
            )
        }

    def export_without_messages(self, user: User) -> Json:
        return {"conversations": []}

    def _conversation_ids(self, user_id: int) -> list[str]:
        return [id_ for ids in self.ids_in(keys.user_conversations(user_id)) for id_ in ids]

    def _withdraw(self, user_id: int, erase: bool) -> None:
        left = self.redis.zrange(keys.left_conversations(user_id), 0, -1)
        for conversation_id in (*self._conversation_ids(user_id), *left):
            for ids in self.ids_in(keys.conversation_messages(conversation_id)):
                WITHDRAW(conversation=conversation_id, ids=ids, user=user_id, erase=erase)

    def erase(self, account: ClosedAccount) -> None:
        """The other member keeps the conversation, without these words if all is erased."""
        if account.erase:
            self._withdraw(account.id, erase=True)
        for conversation_id in self._conversation_ids(account.id):
            while LEAVE(id=conversation_id):
                pass

    def purge(self, spammer: Spammer) -> None:
        self._withdraw(spammer.id, erase=False)


def _messages_in(conversation: Conversation) -> Iterator[Json]:
    return map(
        PrivateMessageSerializer.dump, every_item(partial(PrivateMessage.objects.of, conversation))
    )
