from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core import audit
from yolonews.core.api.serializers import Paging, Serializer, text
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
    section = serializers.CharField(source="section_name", allow_null=True)
    changes = Change(many=True, help_text="Of a correction, while its post is public.")
    created_at = serializers.DateTimeField()


class LogFilter(Paging):
    section = text(default="", help_text="Only what was done there.")


class Log(Endpoint):
    @operation("List what staff did, newest first", query=LogFilter, lists=LogEntry)
    def get(self) -> Page[audit.Entry]:
        return PublicLog.objects.newest(self.viewer, self.window, self.query["section"])
