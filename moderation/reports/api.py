from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.shapes import Shape, identifier
from yolonews.core.paging import Page

from ..shapes import OptionalReason, Reason, TargetShape
from ..targets import KINDS
from .models import OUTCOMES, Case, Report


class NewReport(Reason):
    kind = serializers.ChoiceField(KINDS)
    id = identifier()


class ReportShape(Reason):
    reporter = serializers.CharField()
    created_at = serializers.DateTimeField()


class CaseShape(Shape):
    target = TargetShape(help_text="As it was when it was first reported.")
    later_versions = TargetShape(many=True, help_text="Other versions that were reported.")
    present = TargetShape(allow_null=True, help_text="As it is now, if it has changed since.")
    report_count = serializers.IntegerField()
    reports = ReportShape(many=True, help_text="Up to 20 of them.")


class Resolution(OptionalReason):
    outcome = serializers.ChoiceField(
        OUTCOMES, help_text="Reports about a user are dismissed, or closed by a sanction."
    )


class Reports(Endpoint):
    @operation("Report a post, comment, message or user", body=NewReport, creates=ReportShape)
    def post(self) -> Report:
        return Case.objects.report(
            self.member, self.body["kind"], self.body["id"], self.body["reason"]
        )


class Cases(Endpoint):
    @operation("List open reports by target, oldest first", lists=CaseShape, role=Role.MODERATOR)
    def get(self) -> Page[Case]:
        return Case.objects.open(self.member, self.window)


class CaseResolution(Endpoint):
    @operation("Resolve all reports about a target", body=Resolution, role=Role.MODERATOR)
    def post(self, kind: str, item_id: int) -> None:
        Case.objects.resolve(self.member, kind, item_id, **self.body)
