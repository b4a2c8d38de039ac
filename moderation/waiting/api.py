from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import SectionRole
from yolonews.core.api.serializers import Json, Serializer, text
from yolonews.core.store.paging import Page

from ..serializers import OptionalReason
from .models import ACTIONS, Waiting


class WaitingItem(Serializer):
    kind = text(
        help_text="post, comment, report, application, joining, suggestion, article, poll or conversation."
    )
    id = serializers.IntegerField()
    key = text(help_text="To decide on it. Empty if it is decided elsewhere.")
    target_kind = text(help_text="Of a report, whose `id` is its target's; or the section to join.")
    cause = text(help_text="Why it is held: probation, watched, repeated, scheduled or reports.")
    author = serializers.CharField(allow_null=True)
    title = text()
    url = serializers.CharField(allow_null=True)
    seen = text(help_text="For a decision to send back.")
    has_changed = serializers.BooleanField(help_text="Since it was reported.")
    html = text()
    text = text()
    notes = serializers.ListField(child=serializers.CharField())
    path = serializers.CharField()
    created_at = serializers.DateTimeField()


class QueueDecision(OptionalReason):
    items = serializers.ListField(child=text(), max_length=500, help_text="Their keys.")
    action = serializers.ChoiceField(ACTIONS)
    seen = serializers.DictField(
        child=text(), required=False, help_text="By key. One that has changed since is skipped."
    )


class SeenReason(OptionalReason):
    seen = text(required=False, help_text="As the queue gave it. If it has changed: 409.")


class QueueDecisionOutcome(Serializer):
    done = serializers.IntegerField()
    problems = serializers.ListField(child=text())


class Queue(Endpoint):
    @operation("List all that waits, oldest first", lists=WaitingItem, role=SectionRole.MODERATOR)
    def get(self) -> Page[Waiting]:
        return Waiting.objects.oldest(self.member, self.window)

    @operation(
        "Accept or reject several, or purge their authors",
        body=QueueDecision,
        returns=QueueDecisionOutcome,
        role=SectionRole.MODERATOR,
    )
    def post(self) -> Json:
        done, problems = Waiting.objects.decide(self.member, **self.body)
        return {"done": done, "problems": problems}


class Approval(Endpoint):
    @operation("Publish a held post or comment", body=SeenReason, role=SectionRole.MODERATOR)
    def post(self, kind: str, item_id: int) -> None:
        Waiting.objects.approve(self.member, kind, item_id, **self.body)
