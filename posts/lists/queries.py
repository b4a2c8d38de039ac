"""The lists that `Post.objects` offers."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, NamedTuple

from accounts.models import User, id_of
from yolonews.core import store
from yolonews.core.caching import Cache, Topic, Versions
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Batch, Page, Window, fill_page, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text import links

from .. import keys
from ..votes import keys as vote_keys
from .reader import P, ReaderState

READ_LIST = Script("posts/lists/read")

# Read beyond a page's end, so that a few muted posts cost no second trip.
SPARE = 10
# An estimate in bytes. The posts themselves are counted by their own cache.
LISTING_SIZE = 100_000


class Listing(NamedTuple, Generic[P]):
    """A part of a list, the same for every reader."""

    ids: Sequence[int]
    posts: Sequence[P | None]  # None for one that no list may show
    cursors: Sequence[str]
    more: bool

    def seen_by(self, reader: ReaderState, muting: bool = True) -> Batch[P]:
        posts = reader.without_muted(self.posts) if muting else self.posts
        return Batch(zip(self.cursors, reader.marked(posts), strict=True), self.more)


_top: Cache[Listing[Any]] = Cache(megabytes=2)


def _listed(posts: list[P | None]) -> list[P | None]:
    return [post if post and post.is_listed else None for post in posts]


class PostLists(Manager[P]):
    def at_versions(self, ids: Sequence[int], versions: list[str | None]) -> list[P | None]:
        raise NotImplementedError

    def version_questions(self, ids: Sequence[int]) -> list[store.Command]:
        """Commands to send along with the caller's own. The replies go to `at_versions`."""
        return [("HGET", key, "version") for key in keys.post.for_each(ids)]

    def recall(self, ids: Sequence[int]) -> list[P | None]:
        """For posts that this process has likely seen, so that their versions are enough to read."""
        return self.at_versions(ids, store.pipelined(*self.version_questions(ids)))

    def top(
        self,
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
        versions: Versions | None = None,
    ) -> Page[P]:
        """A request passes its `visit.versions`, which saves a trip."""
        return fill_page(partial(self.top_batch, viewer, versions or Versions.read()), window)

    def top_listing(self, versions: Versions, cursor: str | None, count: int) -> Listing[P]:
        # Every rank changes as time passes, so the cursor is a position.
        start, count = offset_of(cursor), count + SPARE
        version = versions.of(Topic.POSTS, Topic.SCORES)
        if listing := _top.get((start, count), version):
            return listing
        ids = list(map(int, *store.pipelined(("ZREVRANGE", keys.top(), start, start + count - 1))))
        cursors = [str(start + n + 1) for n in range(len(ids))]
        listing = Listing(ids, _listed(self.recall(ids)), cursors, len(ids) == count)
        return _top.put((start, count), listing, LISTING_SIZE, version)

    def top_batch(
        self, viewer: User | None, versions: Versions, cursor: str | None, count: int
    ) -> Batch[P]:
        listing = self.top_listing(versions, cursor, count)
        replies = store.pipelined(*ReaderState.commands(viewer, listing.ids))
        return listing.seen_by(ReaderState.from_replies(viewer, listing.ids, replies))

    def latest(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[P]:
        return self.read_page(READ_LIST, viewer, window, key=keys.latest(), muting=True)

    def tagged(self, tag: str, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[P]:
        key = keys.tag_posts(tag.lower())
        return self.read_page(READ_LIST, viewer, window, key=key, muting=True)

    def from_domain(
        self, domain: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[P]:
        key = keys.domain_posts(domain.lower().removeprefix("www."))
        return self.read_page(READ_LIST, viewer, window, key=key, muting=True)

    def with_link(self, url: str, viewer: User | None = None) -> Page[P]:
        key = keys.link_posts(links.canonical(url))
        return self.read_page(READ_LIST, viewer, FIRST_PAGE, key=key)

    def by(self, author: User, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[P]:
        # Going to someone's profile is asking to see their posts, muted or not.
        return self.read_page(READ_LIST, viewer, window, key=keys.user_posts(author.id))

    def upvoted(self, voter: User, window: Window = FIRST_PAGE) -> Page[P]:
        return self.read_page(READ_LIST, voter, window, key=vote_keys.upvoted(voter.id))

    def downvoted(self, voter: User, window: Window = FIRST_PAGE) -> Page[P]:
        return self.read_page(READ_LIST, voter, window, key=vote_keys.downvoted(voter.id))

    def of_kind(
        self, kind: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[P]:
        return self.read_page(READ_LIST, viewer, window, key=keys.kind_posts(kind), muting=True)

    def popular_tags(self, count: int) -> list[tuple[str, int]]:
        found = self.redis.zrevrange(keys.tag_counts(), 0, count - 1, withscores=True)
        return [(tag, int(posts)) for tag, posts in found]

    def read_page(
        self, script: Script, viewer: User | None, window: Window, **args: Any
    ) -> Page[P]:
        """Runs a script whose result comes from `lua/includes/describe.lua`."""

        def read(cursor: str | None, count: int) -> Batch[P]:
            described = script(viewer=id_of(viewer), cursor=cursor, count=count, **args)
            return self.as_batch(described, viewer)

        return fill_page(read, window)

    def as_batch(self, described: dict[str, Any], viewer: User | None) -> Batch[P]:
        entries = described["ids"], described["cursors"], described["more"]
        return self.batch_of(viewer, *entries, muting="muting" in described)

    def batch_of(
        self,
        viewer: User | None,
        ids: Sequence[str],
        cursors: Sequence[str],
        more: bool,
        muting: bool = False,
    ) -> Batch[P]:
        """The posts of any list, given its entries."""
        post_ids = list(map(int, ids))
        versions, replies = store.grouped(
            self.version_questions(post_ids), ReaderState.commands(viewer, post_ids)
        )
        listing = Listing(post_ids, _listed(self.at_versions(post_ids, versions)), cursors, more)
        return listing.seen_by(ReaderState.from_replies(viewer, post_ids, replies), muting)
