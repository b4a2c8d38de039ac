from rest_framework import serializers

from accounts.entrances.api import Endpoint, operation
from yolonews.core.api.shapes import Shape

from .models import Statistics


class RowShape(Shape):
    values = serializers.ListField(
        child=serializers.IntegerField(), help_text="One for each column."
    )
    label = serializers.CharField()  # type: ignore[assignment]


class TableShape(Shape):
    title = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())
    rows = RowShape(many=True)


class StatisticsShape(Shape):
    posts_by_day = TableShape()
    votes_by_day = TableShape()
    sign_ups_by_day = TableShape()
    comments_by_weekday = TableShape()
    comments_by_month = TableShape()
    comments_by_year = TableShape()
    review_votes = TableShape()


class Stats(Endpoint):
    @operation("Read the site's statistics", returns=StatisticsShape)
    def get(self) -> Statistics:
        return Statistics.objects.read()
