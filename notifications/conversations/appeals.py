"""A banned member can't sign in, but can still read and answer their latest conversation with staff."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from yolonews.core.store.paging import Window

from .models import Conversation, PrivateMessage

SHOWN = 30


def appeal_so_far(banned: User) -> Sequence[PrivateMessage]:
    if not (conversation := Conversation.objects.for_appeal(banned)):
        return ()
    start = max(PrivateMessage.objects.position_of(conversation, 0) + 1 - SHOWN, 0)
    messages = PrivateMessage.objects.of(conversation, Window(str(start), SHOWN)).items
    PrivateMessage.objects.note_shown(banned, conversation, messages)
    return messages


def appeal(banned: User, text: str, idempotency_key: str = "") -> None:
    if conversation := Conversation.objects.for_appeal(banned):
        PrivateMessage.objects.send(banned, conversation.id, text, idempotency_key=idempotency_key)
    else:
        Conversation.objects.start(
            banned, _("Appeal"), text, to_staff=True, idempotency_key=idempotency_key
        )
