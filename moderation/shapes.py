from rest_framework import serializers

from yolonews.core.api.shapes import Shape, optional_text, text

from .targets import KINDS


class OptionalReason(Shape):
    reason = optional_text()


class Reason(Shape):
    reason = text()


class TargetShape(Shape):
    kind = serializers.ChoiceField(KINDS)
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True)
    title = text()
    url = serializers.CharField(allow_null=True)
    text = text()
    removed = serializers.BooleanField()
    path = serializers.CharField()
