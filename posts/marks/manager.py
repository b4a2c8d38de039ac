from collections.abc import Sequence

from accounts.dashboard import keys as dashboard_keys
from accounts.models import User
from accounts.mutes import keys as mute_keys
from accounts.mutes.models import mute_filter
from yolonews.core import store
from yolonews.core.manager import Manager
from yolonews.core.memo import Memo
from yolonews.core.scripts import Script

from ..comments import keys as comment_keys
from ..models import Post
from ..votes import keys as vote_keys
from ..votes.models import vote_in
from .models import Marks

COUNT_UNREAD = Script("posts/marks/count_unread")
Replies = Sequence[str | None]

_unread: Memo[int] = Memo(megabytes=2)


def _count(threads: list[tuple[int, str]], muted: frozenset[str]) -> list[int]:
    if muted:
        return list(COUNT_UNREAD(threads=threads, muted=list(muted)))
    return store.pipelined(
        *(
            ("ZCOUNT", comment_keys.post_comments(id_), f"({since}", "+inf")
            for id_, since in threads
        )
    )


def _count_unread(
    posts: Sequence[Post | None], readings: Replies, mutes: Sequence[str]
) -> dict[int, int]:
    """By position. Counting takes a trip, so a count is kept for as long as its post is unchanged."""
    counts, uncounted, muted = {}, {}, mute_filter(tuple(mutes)).users
    for position, reading in enumerate(readings):
        if reading and (post := posts[position]) and float(reading) < post.commented_time:
            key = (post.id, post.version, reading, muted)
            if (count := _unread.get(key)) is None:
                uncounted[position] = key
            else:
                counts[position] = count
    replies = _count([(key[0], key[2]) for key in uncounted.values()], muted) if uncounted else []
    for (position, key), count in zip(uncounted.items(), replies, strict=True):
        counts[position] = _unread.put(key, count, 100)
    return counts


class MarksManager(Manager[Marks]):
    def questions(self, viewer: User | None, post_ids: Sequence[int]) -> list[store.Command]:
        """To go along with the caller's own reads. Their replies are for `apply`."""
        if viewer is None or not post_ids:
            return []
        return [
            ("HMGET", vote_keys.ledger(viewer.id), *post_ids),
            ("MGET", *dashboard_keys.reading.for_each(post_ids, viewer.id)),
            ("SMEMBERS", mute_keys.mutes(viewer.id)),
        ]

    def apply(
        self,
        posts: Sequence[Post | None],
        votes: Replies = (),
        readings: Replies = (),
        mutes: Sequence[str] = (),
    ) -> list[Post | None]:
        seen, unread = list(posts), _count_unread(posts, readings, mutes)
        for position, vote in enumerate(votes):
            if (vote or position in unread) and (post := posts[position]):
                seen[position] = post.as_seen(
                    my_vote=vote_in(vote), new_comments=unread.get(position, 0)
                )
        return seen
