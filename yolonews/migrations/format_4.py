"""Stores what format 3 took from a setting, and files links and tags by today's rules."""

from posts import keys as post_keys
from posts.models import Post
from posts.tags import keys as tag_keys
from posts.tags.models import Tag
from yolonews.core import store
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import lower_case

from . import shapes

RENAME_TAG = Script("migrations/rename_tag")


def _refile_tags() -> None:
    redis = store.client()
    for tag in {*redis.zrange(post_keys.tag_counts(), 0, -1), *redis.hkeys(tag_keys.tag_details())}:
        if lower_case(tag) != tag:
            RENAME_TAG(tag=tag, into=lower_case(tag))
            Tag.objects.move(tag)


def migrate() -> None:
    shapes.update()
    Post.objects.refile_links()
    _refile_tags()
