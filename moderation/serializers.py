from rest_framework import serializers

from accounts.serializers import OwnersProof
from yolonews.core.api.serializers import Serializer, optional_text, text

from .targets import KINDS


class OptionalReason(Serializer):
    reason = optional_text()


class AdminsProof(OwnersProof, OptionalReason):
    """With the admin's own password."""


class Reason(Serializer):
    reason = text()


class Explained(OptionalReason):
    explanation = optional_text(help_text="For the member alone, in Markdown.")


class TargetSerializer(Serializer):
    kind = serializers.ChoiceField(KINDS)
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True)
    title = text()
    url = serializers.CharField(allow_null=True)
    text = text()
    removed = serializers.BooleanField()
    path = serializers.CharField()
