from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core import audit
from yolonews.core.api.serializers import Serializer, text
from yolonews.core.store.paging import Page

from .models import PublicLog


class Change(Serializer):
    field = serializers.CharField()
    old = text()
    new = text()


class LogEntry(Serializer):
    actor = serializers.CharField()
    action = serializers.CharField()
    subject = text()
    path = text()
    reason = text()
    changes = Change(many=True, help_text="Of a correction, while its post is public.")
    created_at = serializers.DateTimeField()


class Log(Endpoint):
    @operation("List what staff did, newest first", lists=LogEntry)
    def get(self) -> Page[audit.Entry]:
        return PublicLog.objects.newest(self.window)
