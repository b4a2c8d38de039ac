from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from yolonews.core.api.serializers import Serializer

from .models import Statistics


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
