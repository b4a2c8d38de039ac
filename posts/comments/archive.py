"""Seals the comments of quiet old threads, which are most of a site's memory and are seldom read.

Their texts are compressed together, as one part or a few, and the rest of each becomes one short line.
"""

import hashlib
from collections.abc import Iterator

from django.conf import settings

from yolonews.core import clock, store
from yolonews.core.store.manager import Record, as_record, batches
from yolonews.core.store.scripts import Script

from .. import keys as post_keys
from . import keys, sealed

SEAL = Script("posts/comments/seal")
SCRUB = Script("posts/comments/scrub")
LOOSEN = Script("posts/comments/loosen")
# A list that shows one comment unpacks its whole part.
PART_COMMENTS, PART_LENGTH = 200, 64_000
# A thread's page counts stored bytes, to end early when its comments are very long.
MAX_LENGTH = 4000


def _can_be_sealed(comment: Record) -> bool:
    # A report, and a later import, tell an edit by comparing the stored text.
    is_compared = "reported" in comment or ("editedTime" in comment and "shortId" in comment)
    return not is_compared and len(comment["text"]) <= MAX_LENGTH


def _parts(post_id: str) -> Iterator[list[Record]]:
    """Of the comments that are shown and not sealed."""
    redis, part, length = store.client(), [], 0
    for ids in batches(redis.zrange(keys.post_comments(post_id), 0, -1), PART_COMMENTS):
        for fields in filter(
            None, store.pipelined(*(("HGETALL", keys.comment(id_)) for id_ in ids))
        ):
            if _can_be_sealed(comment := as_record(fields)):
                part.append(comment)
                length += len(comment["text"])
            if len(part) == PART_COMMENTS or length > PART_LENGTH:
                yield part
                part, length = [], 0
    yield part


def seal(post_id: str) -> None:
    """If the thread changes meanwhile, the rest is left for another day."""
    version = store.client().hget(post_keys.post(post_id), "threadVersion")
    for part in _parts(post_id):
        texts = {c["id"]: c["text"] for c in part if not c["text"].startswith(sealed.POINTER)}
        attachment = sealed.packed(texts) if texts else None
        if part and not SEAL(
            post=post_id, version=version, ids=[c["id"] for c in part], attachment=attachment
        ):
            return
    SEAL(post=post_id, version=version, ids=[], is_last=True)


def seal_quiet_threads() -> None:
    quiet_since = clock.now() - settings.PACK_COMMENTS_AFTER
    for post_id, time in store.client().zscan_iter(keys.loose_threads(), count=500):
        if time < quiet_since:
            seal(post_id)
    scrub()


def scrub() -> None:
    """Takes the texts that were edited or erased out of their parts."""
    redis = store.client()
    while pointer := redis.srandmember(keys.replaced_texts()):
        post_id, part, comment_id = pointer.split()
        content = store.execute("GET", keys.sealed_texts(post_id, part))
        texts = {id_: text for id_, text in sealed.unpacked(content).items() if id_ != comment_id}
        checksum = hashlib.sha1(content or b"").hexdigest()
        SCRUB(
            pointer=pointer,
            post=post_id,
            part=part,
            checksum=checksum,
            attachment=sealed.packed(texts) if texts else None,
        )


def loosen(comment_id: int) -> None:
    for comment in sealed.stored([comment_id]):
        if comment["text"].startswith(sealed.POINTER):
            LOOSEN(id=comment_id, pointer=comment["text"], text=sealed.text_of(comment["text"]))


def changed_since(time: float) -> Iterator[int]:
    """The posts of which a comment has changed."""
    return map(int, store.client().zrangebyscore(keys.loose_threads(), time, "+inf"))


def public_posts() -> Iterator[int]:
    """If Redis restarts meanwhile, it may miss some."""
    return (int(id_) for id_, _time in store.client().zscan_iter(post_keys.latest(), count=500))
