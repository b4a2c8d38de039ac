from accounts.http.access import signed_in
from accounts.models import User
from boards.access import guards

from .models import Conversation


@guards("conversation")
def only_its_readers(conversation_id: int, viewer: User | None) -> None:
    Conversation.objects.get(conversation_id, signed_in(viewer))
