from collections.abc import Sequence
from typing import Any

from accounts.models import User
from accounts.mutes.models import mute_filter
from yolonews.core import keys as site_keys
from yolonews.core import store
from yolonews.core.manager import Manager
from yolonews.core.paging import Batch, offset_of
from yolonews.core.stamped import Stamped

from .. import keys
from ..marks.models import Marks
from ..models import Post
from .models import SPARE, Listing

# Between them, these change with every write to a post or to the ranking.
TOP_STAMPS = (site_keys.site_version, keys.top_version)

_top: Stamped[Listing] = Stamped(*TOP_STAMPS)


def _listed(posts: list[Post | None]) -> list[Post | None]:
    return [post if post and post.is_listed else None for post in posts]


class ListingManager(Manager[Listing]):
    def top(self, cursor: str | None, count: int) -> Listing:
        # Every rank changes as time passes, so only a position makes a lasting cursor.
        start, count = offset_of(cursor), count + SPARE
        ids = list(map(int, *store.pipelined(("ZREVRANGE", keys.top(), start, start + count - 1))))
        posts = Post.objects.recall(ids)
        cursors = [str(start + n + 1) for n in range(len(ids))]
        return Listing(ids, _listed(posts), cursors, len(ids) == count)

    def read_top(self, viewer: User | None, cursor: str | None, count: int) -> Batch[Post]:
        listing, [replies] = _top.read(
            (cursor, count),
            lambda: self.top(cursor, count),
            lambda listing: [self.questions(viewer, listing.ids)],
        )
        return self.as_seen(listing, viewer, replies)

    def read(
        self,
        viewer: User | None,
        ids: Sequence[str],
        cursors: Sequence[str],
        more: bool,
        muting: bool = False,
    ) -> Batch[Post]:
        """Any other list, given its entries."""
        post_ids = list(map(int, ids))
        versions, replies = store.grouped(
            Post.objects.version_questions(post_ids), self.questions(viewer, post_ids)
        )
        posts = Post.objects.at_versions(post_ids, versions)
        listing = Listing(post_ids, _listed(posts), cursors, more)
        return self.as_seen(listing, viewer, replies, muting)

    def questions(self, viewer: User | None, post_ids: Sequence[int]) -> list[store.Command]:
        """All that is particular to a reader of these posts. The replies are for `as_seen`."""
        return Marks.objects.questions(viewer, post_ids)

    def as_seen(
        self, listing: Listing, viewer: User | None, replies: list[Any], muting: bool = True
    ) -> Batch[Post]:
        shown = list(listing.posts)
        if replies:
            votes, readings, mutes = replies
            muted = mute_filter(tuple(mutes)).hidden_among(shown) if muting and mutes else []
            for position in muted:
                if (post := shown[position]) and not post.is_by(viewer):
                    shown[position] = None
            shown = Marks.objects.apply(shown, votes, readings, mutes)
        return Batch(zip(listing.cursors, shown, strict=True), listing.more)
