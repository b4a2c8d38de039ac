from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from posts.sections.models import Section
from yolonews.core.api.serializers import Serializer

from .models import SectionStatistics, Statistics


class RowSerializer(Serializer):
    values = serializers.ListField(
        child=serializers.IntegerField(), help_text="One for each column."
    )
    label = serializers.CharField()  # type: ignore[assignment]


class TableSerializer(Serializer):
    title = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())
    rows = RowSerializer(many=True)


class StatisticsSerializer(Serializer):
    posts_by_day = TableSerializer()
    votes_by_day = TableSerializer()
    sign_ups_by_day = TableSerializer()
    comments_by_weekday = TableSerializer()
    comments_by_month = TableSerializer()
    comments_by_year = TableSerializer()
    review_votes = TableSerializer()


class Stats(Endpoint):
    @operation("Read the site's statistics", returns=StatisticsSerializer)
    def get(self) -> Statistics:
        return Statistics.objects.read()


class SectionStatisticsSerializer(Serializer):
    posts = serializers.IntegerField()
    comments = serializers.IntegerField()
    posts_by_day = TableSerializer()
    threads_by_day = TableSerializer(help_text="By the day of their last comment.")


class SectionStats(Endpoint):
    @operation("Read a section's statistics", returns=SectionStatisticsSerializer)
    def get(self, name: str) -> SectionStatistics:
        return Statistics.objects.of_section(Section.objects.named(name, self.viewer))
