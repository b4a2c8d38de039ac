"""Stores what format 3 took from a setting, files links, tags and duplicates by today's rules, and seals old threads."""

from accounts.mutes import keys as mute_keys
from posts import keys as post_keys
from posts.models import Post
from posts.newsroom.history import Revision
from posts.tags import keys as tag_keys
from posts.tags.models import Tag
from yolonews.core import store
from yolonews.core.store.manager import REPLACE_ENTRY
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import lower_case

from . import comments, shapes

RELIST = Script("migrations/relist")
RENAME_TAG = Script("migrations/rename_tag")


def _refile_tags() -> None:
    redis = store.client()
    for tag in {*redis.zrange(post_keys.tag_counts(), 0, -1), *redis.hkeys(tag_keys.tag_details())}:
        if lower_case(tag) != tag:
            RENAME_TAG(tag=tag, into=lower_case(tag))
            Tag.objects.move(tag)
    # A synonym that was muted after it became one hid nothing.
    synonyms = redis.hgetall(tag_keys.tag_synonyms())
    for key in redis.scan_iter(mute_keys.mutes("*"), count=5000, _type="set") if synonyms else ():
        for mute in redis.smembers(key):
            if mute.startswith("tag:") and mute[4:] in synonyms:
                REPLACE_ENTRY(key=key, old=mute, new=[f"tag:{synonyms[mute[4:]]}"])


def migrate() -> None:
    shapes.update()
    Post.objects.refile_links()
    _refile_tags()
    Revision.objects.update_all_credits()
    for ids in shapes.item_ids():
        RELIST(ids=ids)
    comments.seal()
