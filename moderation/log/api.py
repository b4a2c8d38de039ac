from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from yolonews.core import audit
from yolonews.core.api.shapes import Shape, text
from yolonews.core.paging import Page


class LogEntry(Shape):
    actor = serializers.CharField()
    action = serializers.CharField()
    subject = text()
    path = text()
    reason = text()
    created_at = serializers.DateTimeField()


class Log(Endpoint):
    @operation("List what staff did, newest first", lists=LogEntry)
    def get(self) -> Page[audit.Entry]:
        return audit.newest(self.window)
