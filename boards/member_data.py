from accounts.models import User
from yolonews.core import keys as core_keys
from yolonews.core.api.serializers import object_list
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Renamed, register
from yolonews.core.store.scripts import Script

from . import keys
from .models import Board, Message
from .serializers import MessageSerializer

ERASE = Script("boards/erase")
ERASE_PUSHED = Script("boards/erase_pushed")

PUSHED_AT_ONCE = 200


def messages_by(user: User, boards: list[Board]) -> list[Json]:
    return [
        {"board": board.name, **MessageSerializer.dump(message)}
        for board in boards
        for message in Message.objects.on(board)
        if message.user_id == user.id
    ]


@register
class BoardData(MemberData):
    covers = (keys.message, core_keys.push_log)
    exports = {"messages": object_list()}
    scans_the_site = True

    def export(self, user: User) -> Json:
        return {"messages": messages_by(user, Board.objects.readable_by(user))}

    def erase(self, account: ClosedAccount) -> None:
        self.rename(account)
        start = "-"
        while start:
            start = ERASE_PUSHED(account=account._asdict(), start=start, count=PUSHED_AT_ONCE)

    def rename(self, account: Renamed | ClosedAccount) -> None:
        for channel in Board.objects.channels():
            ERASE(channel=channel, account=account._asdict())
