from rest_framework import serializers

from yolonews.core.api.shapes import Shape, text

from ..shapes import PostShape


def names(**options: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)  # type: ignore[arg-type]


class ParagraphShape(Shape):
    id = serializers.IntegerField()
    text = serializers.CharField()
    version = serializers.IntegerField()


class LinkShape(Shape):
    id = serializers.IntegerField()
    title = serializers.CharField()
    url = serializers.CharField()
    lang = serializers.CharField()
    hits = serializers.IntegerField()
    version = serializers.IntegerField()


class LockShape(Shape):
    part = serializers.CharField(help_text="`p/<id>`, `l/<id>` or `reorganize`.")
    holder = serializers.CharField()
    expires_at = serializers.DateTimeField()


class ArticleShape(PostShape):
    base_source = "post"

    state = serializers.CharField(source="post.state")
    reason = text(source="post.reason", help_text="Why it was refused or sent back.")
    revision = serializers.IntegerField()
    paragraphs = ParagraphShape(many=True, source="document.paragraphs")
    links = LinkShape(many=True)
    writers = names()
    invited = names()
    locks = LockShape(many=True)
    votes_for = names()
    votes_against = names()
    urgent = serializers.BooleanField()
    diary_id = serializers.IntegerField(allow_null=True)


class RevisionShape(Shape):
    number = serializers.IntegerField()
    author = serializers.CharField()
    summary = serializers.CharField()
    created_at = serializers.DateTimeField()


class Difference(Shape):
    kind = serializers.CharField(help_text="`same`, `removed` or `added`.")
    text = serializers.CharField()


class FullRevision(RevisionShape):
    differences = Difference(many=True)


class Forcing(Shape):
    force = serializers.BooleanField(
        default=False, help_text="Go ahead although someone else holds a lock."
    )
