"""Packs the texts of old comments, which are most of a site's memory and are seldom read."""

from collections import defaultdict

from django.conf import settings

from yolonews.core import clock, store
from yolonews.core.store.manager import batches
from yolonews.core.store.scripts import Script
from yolonews.core.text import packing

from .. import keys as post_keys
from . import keys

PACK = Script("posts/comments/pack")
BATCH_SIZE = 200
# A site with fewer has little to gain, and too little for a dictionary.
SAMPLE_SIZE = 2000
# A thread's page counts stored bytes, to end early when its comments are very long.
MAX_LENGTH = 4000


def _dictionary() -> str | None:
    redis = store.client()
    if name := redis.hget(keys.packing(), "dictionary"):
        return str(name)
    if len(ids := redis.zrandmember(keys.latest_comments(), SAMPLE_SIZE)) < SAMPLE_SIZE:
        return None
    texts = defaultdict(list)
    for author, text in store.pipelined(
        *(("HMGET", keys.comment(id_), "userId", "text") for id_ in ids)
    ):
        texts[author].append(packing.unpacked(text))
    redis.hset(keys.packing(), "dictionary", name := packing.make_dictionary(texts))
    return name


def pack_old_comments() -> None:
    """In the order of their ids, up to the first that is too new. It goes on from where it last stopped."""
    redis, cutoff = store.client(), clock.now() - settings.PACK_COMMENTS_AFTER
    if not (dictionary := _dictionary()):
        return
    done, last = redis.hget(keys.packing(), "last_id"), redis.get(post_keys.last_item_id())
    for ids in batches(range(int(done or 0) + 1, int(last) + 1), BATCH_SIZE):
        found = store.pipelined(
            *(("HMGET", key, "createdTime", "text") for key in keys.comment.for_each(ids))
        )
        is_old = [float(time or 0) < cutoff for time, _text in found]
        smaller = [
            (id_, text, packed)
            for id_, (_time, text), old in zip(ids, found, is_old, strict=True)
            if old
            and text
            and len(text) <= MAX_LENGTH
            and (packed := packing.packed(text, dictionary)) != text
        ]
        PACK(comments=smaller, last_id=ids[-1] if all(is_old) else ids[0] - 1)
        if not all(is_old):
            return
