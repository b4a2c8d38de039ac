from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import SectionRole
from yolonews.core.api.serializers import Serializer, identifier
from yolonews.core.store.paging import Page

from ..serializers import Explained, Reason, TargetSerializer
from ..targets import KINDS
from .models import OUTCOMES, Case, Report


class NewReport(Reason):
    kind = serializers.ChoiceField(KINDS)
    id = identifier()
    duplicate_of = identifier(required=False, help_text="The post that this post repeats.")


class ReportSerializer(Reason):
    reporter = serializers.CharField(allow_null=True, help_text="Null in a report about myself.")
    duplicate_of = serializers.IntegerField(allow_null=True)
    created_at = serializers.DateTimeField()


class CaseSerializer(Serializer):
    target = TargetSerializer(help_text="As it was when it was first reported.")
    later_versions = TargetSerializer(many=True, help_text="Other versions that were reported.")
    present = TargetSerializer(allow_null=True, help_text="As it is now, if it has changed since.")
    report_count = serializers.IntegerField()
    reports = ReportSerializer(many=True, help_text="Up to 20 of them.")


class Resolution(Explained):
    outcome = serializers.ChoiceField(
        OUTCOMES, help_text="Reports about a user are dismissed, or closed by a sanction."
    )


class Reports(Endpoint):
    @operation(
        "Report a post, comment, message, private message or user",
        body=NewReport,
        creates=ReportSerializer,
    )
    def post(self) -> Report:
        return Case.objects.report(
            self.member,
            self.body["kind"],
            self.body["id"],
            self.body["reason"],
            self.body.get("duplicate_of", ""),
        )


class Cases(Endpoint):
    @operation(
        "List open reports by target, oldest first",
        lists=CaseSerializer,
        role=SectionRole.MODERATOR,
    )
    def get(self) -> Page[Case]:
        return Case.objects.open(self.member, self.window)


class CaseResolution(Endpoint):
    @operation("Resolve all reports about a target", body=Resolution, role=SectionRole.MODERATOR)
    def post(self, kind: str, item_id: int) -> None:
        Case.objects.resolve(self.member, kind, item_id, **self.body)
