from rest_framework import serializers

from yolonews.core.api.shapes import Shape, text

from .models import Kind


class ItemShape(Shape):
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True)
    html = text()
    text = text()
    score = serializers.IntegerField()
    my_vote = serializers.IntegerField()
    deleted = serializers.BooleanField(help_text="By its author, or by staff.")
    removed = serializers.BooleanField(help_text="By staff.")
    edited = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    path = serializers.CharField()


class PostShape(ItemShape):
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    title = serializers.CharField()
    url = serializers.CharField(allow_null=True)
    tags = serializers.ListField(child=serializers.CharField())
    upvotes = serializers.IntegerField()
    downvotes = serializers.IntegerField()
    comment_count = serializers.IntegerField()
    new_comments = serializers.IntegerField(help_text="Since I last read the thread.")
    locked = serializers.BooleanField()


class CommentShape(ItemShape):
    post_id = serializers.IntegerField()
    parent_id = serializers.IntegerField(allow_null=True)
    depth = serializers.IntegerField()
    is_new = serializers.BooleanField(help_text="In a thread: written since I last read it.")
    muted = serializers.BooleanField(help_text="In a thread: by someone I have muted.")
