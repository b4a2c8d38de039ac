from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, text

from ..serializers import PostSerializer


def names(**options: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)  # type: ignore[arg-type]


class ParagraphSerializer(Serializer):
    id = serializers.IntegerField()
    text = serializers.CharField()
    version = serializers.IntegerField()


class LinkSerializer(Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    url = serializers.CharField()
    lang = serializers.CharField()
    hits = serializers.IntegerField()
    version = serializers.IntegerField()


class LockSerializer(Serializer):
    part = serializers.CharField(help_text="`p/<id>`, `l/<id>` or `reorganize`.")
    holder = serializers.CharField()
    expires_at = serializers.DateTimeField()


class ArticleSerializer(PostSerializer):
    base_source = "post"

    modified_time = text(source="post.modified_time", help_text="For `seen`.")
    state = serializers.CharField(source="post.state")
    reason = text(source="post.reason", help_text="Why it was refused or sent back.")
    revision = serializers.IntegerField()
    paragraphs = ParagraphSerializer(many=True, source="document.paragraphs")
    links = LinkSerializer(many=True)
    writers = names()
    invited = names()
    locks = LockSerializer(many=True)
    votes_for = names()
    votes_against = names()
    urgent = serializers.BooleanField()
    diary_id = serializers.IntegerField(allow_null=True)


class RevisionSerializer(Serializer):
    number = serializers.IntegerField()
    author = serializers.CharField()
    summary = serializers.CharField()
    created_at = serializers.DateTimeField()


class Difference(Serializer):
    kind = serializers.CharField(help_text="`same`, `removed` or `added`.")
    text = serializers.CharField()


class FullRevision(RevisionSerializer):
    differences = Difference(many=True)


class Forcing(Serializer):
    force = serializers.BooleanField(
        default=False, help_text="Go ahead although someone else holds a lock."
    )
    seen = text(
        required=False, help_text="The `modified_time` that I read. If it has changed: 409."
    )
