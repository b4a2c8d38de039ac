"""A banned member can't sign in, but can still read and answer their conversations with staff."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from yolonews.core.errors import NotFound
from yolonews.core.store.paging import Window, every_item, what_fits

from .models import Conversation, PrivateMessage

CASES_SHOWN = 50
MESSAGES_SHOWN = 30


class Case(NamedTuple):
    conversation: Conversation
    messages: Sequence[PrivateMessage]

    @property
    def size(self) -> int:
        return sum(message.size for message in self.messages)


def _with_staff(banned: User) -> list[Conversation]:
    """First those about no item, such as the ban, so that no removal pushes them out."""
    theirs = every_item(lambda window: Conversation.objects.of(banned, window))
    found = sorted(
        (each for each in islice(theirs, 2000) if each.with_staff),
        key=lambda each: bool(each.item_id),
    )
    return found[:CASES_SHOWN]


def has_unread_case(banned: User) -> bool:
    return any(each.unread for each in _with_staff(banned))


def _case(conversation: Conversation) -> Case:
    start = max(PrivateMessage.objects.position_of(conversation, 0) + 1 - MESSAGES_SHOWN, 0)
    return Case(
        conversation,
        PrivateMessage.objects.of(conversation, Window(str(start), MESSAGES_SHOWN)).items,
    )


def read_cases(banned: User) -> list[Case]:
    cases = list(what_fits(map(_case, _with_staff(banned))))
    for conversation, messages in cases:
        PrivateMessage.objects.note_shown(banned, conversation, messages)
    return cases


def appeal(banned: User, text: str, conversation_id: int = 0, idempotency_key: str = "") -> None:
    """Without an id, in their latest conversation that is about no item, or else in a new one."""
    ids = [
        c.id
        for c in _with_staff(banned)
        if (c.id == conversation_id if conversation_id else not c.item_id)
    ]
    if ids:
        PrivateMessage.objects.send(banned, ids[0], text, idempotency_key=idempotency_key)
    elif conversation_id:
        raise NotFound(_("There is no such conversation."))
    else:
        Conversation.objects.start(
            banned, _("Appeal"), text, to_staff=True, idempotency_key=idempotency_key
        )
