from rest_framework import serializers

from yolonews.core.api.serializers import Serializer


class MessageSerializer(Serializer):
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True, help_text="Null for a notice from the site.")
    text = serializers.CharField()
    html = serializers.CharField()
    clock = serializers.CharField(
        help_text="What a reply types to refer to it, such as `12:42:10²`."
    )
    anchor = serializers.CharField()
    created_at = serializers.DateTimeField()
