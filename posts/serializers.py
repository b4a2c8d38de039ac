from collections.abc import Sequence
from typing import Any

import orjson
from rest_framework import serializers

from yolonews.core.api.serializers import Serializer, text
from yolonews.core.caching import Cache
from yolonews.core.http import to_json

from .models import Kind

_encoded: Cache[orjson.Fragment] = Cache(megabytes=4)


class ItemSerializer(Serializer):
    id = serializers.IntegerField()
    author = serializers.CharField(allow_null=True)
    html = text()
    removal_reason = text()
    text = text()
    score = serializers.IntegerField()
    my_vote = serializers.IntegerField()
    deleted = serializers.BooleanField(source="is_stub", help_text="By its author, or by staff.")
    removed = serializers.BooleanField(help_text="By staff.")
    held = serializers.BooleanField(help_text="It waits for approval.")
    is_bot = serializers.BooleanField()
    edited = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    path = serializers.CharField()


class PostSerializer(ItemSerializer):
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    title = serializers.CharField()
    co_writers = serializers.ListField(child=serializers.CharField(), help_text="Of an article.")
    language = serializers.CharField()
    section = serializers.CharField(source="section_name", allow_null=True)
    publish_at = serializers.DateTimeField(allow_null=True, help_text="While it is scheduled.")
    url = serializers.CharField(allow_null=True)
    tags = serializers.ListField(child=serializers.CharField())
    upvotes = serializers.IntegerField()
    downvotes = serializers.IntegerField()
    comment_count = serializers.IntegerField()
    new_comments = serializers.IntegerField(help_text="Since I last read the thread.")
    locked = serializers.BooleanField()
    merged_into = serializers.IntegerField(allow_null=True)
    merged_ids = serializers.ListField(child=serializers.IntegerField())
    pinned = serializers.BooleanField()
    pin_label = text()
    slow_seconds = serializers.IntegerField(
        help_text="Between one member's comments; 0 is no slow mode."
    )

    @classmethod
    def dump_many(cls, items: Sequence[Any]) -> Sequence[object]:
        if cls is not PostSerializer:
            return super().dump_many(items)
        keys = [(post.id, post.my_vote, post.new_comments) for post in items]
        found = _encoded.get_many(keys, [post.version for post in items])
        for n in [n for n, encoded in enumerate(found) if encoded is None]:
            data = to_json(cls.dump(items[n]))
            found[n] = _encoded.put(keys[n], orjson.Fragment(data), len(data), items[n].version)
        return found


class CommentSerializer(ItemSerializer):
    post_id = serializers.IntegerField()
    parent_id = serializers.IntegerField(allow_null=True)
    depth = serializers.IntegerField()
    is_new = serializers.BooleanField(help_text="In a thread: written since I last read it.")
    official = serializers.BooleanField()
    saved = serializers.BooleanField(help_text="By me.")
    muted = serializers.BooleanField(help_text="In a thread: by someone I have muted.")
