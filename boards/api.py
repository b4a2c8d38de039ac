from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from accounts.tokens.cookies import device_name
from yolonews.core.api.serializers import Json, Paging, Serializer, text
from yolonews.core.errors import Invalid
from yolonews.core.http import MAX_ID
from yolonews.core.store.paging import Page, offset_of, page_of_list

from .live.grants import MAX_CHANNELS, stream_url
from .models import Board, Message
from .serializers import MessageSerializer


class BoardSerializer(Serializer):
    name = serializers.CharField()
    is_open = serializers.BooleanField()


class After(Paging):
    after = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_ID, help_text="Only later ids."
    )


class NewMessage(Serializer):
    text = text()


class Channels(Serializer):
    channels = serializers.CharField(
        help_text="With commas between: boards, `post/<id>`, `user/<my id>`."
    )


class Stream(Serializer):
    url = serializers.URLField()


class Boards(Endpoint):
    @operation("List the boards that I can read", lists=BoardSerializer)
    def get(self) -> Page[Board]:
        return page_of_list(Board.objects.readable_by(self.viewer), self.window)


class EventBoard(Endpoint):
    @operation("Open an event board", returns=BoardSerializer, role=Role.ADMIN)
    def put(self, channel: str) -> Board:
        return Board.objects.set_open(self.member, channel, True)

    @operation("Close an event board; it stays readable", role=Role.ADMIN)
    def delete(self, channel: str) -> None:
        Board.objects.set_open(self.member, channel, False)


class Messages(Endpoint):
    @operation("Read a board, newest first", query=After, lists=MessageSerializer)
    def get(self, channel: str) -> Page[Message]:
        messages = Message.objects.on(Board.objects.get(channel, self.viewer), self.query["after"])
        before, limit = offset_of(self.window.cursor) or MAX_ID, self.window.limit
        older = [message for message in messages if message.id < before]
        return Page(older[:limit], str(older[limit - 1].id) if len(older) > limit else None)

    @operation("Write on a board", body=NewMessage, creates=MessageSerializer)
    def post(self, channel: str) -> Message:
        return Message.objects.post(
            self.member,
            channel,
            self.body["text"],
            user_agent=device_name(self.request),
            idempotency_key=self.idempotency_key,
        )


class BoardStream(Endpoint):
    @operation("Get the signed address of a board's event stream", returns=Stream)
    def get(self, channel: str) -> Json:
        return {"url": self.request.build_absolute_uri(stream_url([channel], self.visit))}


class JointStream(Endpoint):
    @operation(
        "Get the signed address of one stream for several channels", query=Channels, returns=Stream
    )
    def get(self) -> Json:
        channels = self.query["channels"].split(",")
        if len(channels) > MAX_CHANNELS:
            raise Invalid.of(
                channels=_("A stream has at most %(limit)s channels.") % {"limit": MAX_CHANNELS}
            )
        return {"url": self.request.build_absolute_uri(stream_url(channels, self.visit))}
