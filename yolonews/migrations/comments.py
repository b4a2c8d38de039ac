"""Format 3 packed each old comment by itself, with a dictionary, and had one list of all comments."""

from binascii import a2b_base64
from functools import cache

import orjson
import zstandard
from django.conf import settings

from moderation.reports import keys as report_keys
from posts import keys as post_keys
from posts.comments import archive
from posts.comments import keys as comment_keys
from yolonews.core import clock, store
from yolonews.core.store.manager import batches
from yolonews.core.store.scripts import Script

from . import keys

UPDATE = Script("migrations/comments")
BATCH_SIZE = 500


def _is_packed(text: str | None) -> bool:
    """A zero byte, a dictionary's name and Base64. A sealed text's pointer has spaces."""
    return bool(text and text[0] == "\x00" and " " not in text)


@cache
def _decompressor(name: str) -> zstandard.ZstdDecompressor | None:
    if not (content := store.client().get(keys.text_dictionary(name))):
        return None
    dictionary = zstandard.ZstdCompressionDict(content.encode(), zstandard.DICT_TYPE_RAWCONTENT)
    return zstandard.ZstdDecompressor(dictionary, format=zstandard.FORMAT_ZSTD1_MAGICLESS)


def _unpacked(text: str) -> str:
    decompressor = _decompressor(text[1:7])
    return (
        decompressor.decompressobj().decompress(a2b_base64(text[7:])).decode()
        if decompressor
        else ""
    )


def _unpack(ids: list[str]) -> None:
    texts = store.pipelined(*(("HGET", comment_keys.comment(id_), "text") for id_ in ids))
    if plain := {
        id_: _unpacked(text) for id_, text in zip(ids, texts, strict=True) if _is_packed(text)
    }:
        UPDATE(texts=plain)


def _unpack_evidence() -> None:
    redis = store.client()
    for key in redis.scan_iter(report_keys.evidence("comment", "*"), count=5000):
        for position, version in enumerate(map(orjson.loads, redis.lrange(key, 0, -1))):
            if _is_packed(version["text"]):
                redis.lset(
                    key, position, orjson.dumps(version | {"text": _unpacked(version["text"])})
                )


def split_latest() -> None:
    while UPDATE(split=BATCH_SIZE):
        pass


def seal() -> None:
    """Thread by thread, so that the site never takes more room than it did."""
    redis, quiet_since = store.client(), clock.now() - settings.PACK_COMMENTS_AFTER
    all_ids = range(1, int(redis.get(post_keys.last_item_id()) or 0) + 1)
    _unpack_evidence()
    for ids in batches(all_ids, BATCH_SIZE):
        times = store.pipelined(
            *(("HGET", key, "commentedTime") for key in post_keys.post.for_each(ids))
        )
        for post_id, time in (
            (id_, float(time)) for id_, time in zip(ids, times, strict=True) if time
        ):
            for comment_ids in batches(
                redis.zrange(comment_keys.post_comments(post_id), 0, -1), BATCH_SIZE
            ):
                _unpack(comment_ids)
            if time < quiet_since:
                archive.seal(str(post_id))
            else:
                UPDATE(loose={str(post_id): time})
    for ids in batches(all_ids, BATCH_SIZE):  # those that aren't shown
        _unpack(list(map(str, ids)))
    redis.delete("comments.packing", *redis.scan_iter(keys.text_dictionary("*"), count=5000))
    _decompressor.cache_clear()
