"""What differs between readers of the same posts: their votes, unread comments and mutes."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from accounts.models import User
from accounts.mutes import keys as mute_keys
from accounts.mutes.models import MuteFilter, Story, mute_filter
from yolonews.core import store
from yolonews.core.caching import Cache
from yolonews.core.store.scripts import Script

from ..comments import keys as comment_keys
from ..filters import Filters
from ..sections.models import Section
from ..votes import keys as vote_keys

COUNT_UNREAD = Script("posts/lists/count_unread")


class Listable(Story, Protocol):
    """What a list needs of a `Post`, whose manager is built on this package."""

    @property
    def id(self) -> int: ...
    @property
    def user_id(self) -> int: ...
    @property
    def version(self) -> str: ...
    @property
    def time(self) -> float: ...
    @property
    def commented_time(self) -> float: ...
    @property
    def language(self) -> str: ...
    @property
    def url(self) -> str | None: ...
    @property
    def is_listed(self) -> bool: ...
    @property
    def is_shown(self) -> bool: ...
    @property
    def is_on_front(self) -> bool: ...
    @property
    def section(self) -> Section | None: ...
    def as_seen(self, **personal: object) -> Self: ...


P = TypeVar("P", bound=Listable)

# Counting takes a trip to Redis, so a count is cached for as long as its post is unchanged.
_unread_counts: Cache[int] = Cache(megabytes=2)


def vote_in(ledger_entry: str | None) -> int:
    return int(ledger_entry.partition(" ")[0]) if ledger_entry else 0


def about_reader(reader_id: int | None, post_ids: Sequence[int]) -> list[store.Command]:
    """The replies go to `ReaderState.from_replies`."""
    if reader_id is None or not post_ids:
        return []
    return [
        ("HMGET", vote_keys.ledger(reader_id), *post_ids),
        ("MGET", *comment_keys.reading.for_each(post_ids, reader_id)),
        ("SMEMBERS", mute_keys.mutes(reader_id)),
    ]


class ReaderState(NamedTuple):
    """One reader's state for some posts. The mappings are by post id."""

    viewer: User | None
    votes: dict[int, int]
    read_times: dict[int, str]
    mutes: MuteFilter

    @classmethod
    def from_replies(
        cls, viewer: User | None, post_ids: Sequence[int], replies: Sequence[Any]
    ) -> Self:
        votes, read_times, mutes = replies or ((), (), ())
        return cls(
            viewer,
            {
                id_: vote_in(entry)
                for id_, entry in compress(zip(post_ids, votes, strict=False), votes)
            },
            dict(compress(zip(post_ids, read_times, strict=False), read_times)),
            mute_filter(tuple(mutes)),
        )

    def filters(self, asked_languages: tuple[str, ...] = ()) -> Filters:
        return Filters.of(self.viewer, self.mutes, asked_languages)

    def marked(self, ids: Sequence[int], posts: Sequence[P | None]) -> list[P | None]:
        """The posts with these ids, with the reader's `my_vote` and `new_comments`."""
        marked, touched = list(posts), self.votes.keys() | self.read_times.keys()
        places = compress(range(len(ids)), map(touched.__contains__, ids))
        by_place = {place: post for place in places if (post := posts[place])}
        unread = self._unread(by_place.values()) if self.read_times else {}
        for place, post in by_place.items():
            vote, count = self.votes.get(post.id, 0), unread.get(post.id, 0)
            if vote or count:
                marked[place] = post.as_seen(my_vote=vote, new_comments=count)
        return marked

    def _unread(self, posts: Iterable[Listable]) -> dict[int, int]:
        counts, uncounted, muted = {}, [], self.mutes.users
        for post in posts:
            if (since := self.read_times.get(post.id)) and float(since) < post.commented_time:
                if (count := _unread_counts.get((post.id, since, muted), post.version)) is None:
                    uncounted.append((post, since))
                else:
                    counts[post.id] = count
        fresh = self._count([(post.id, since) for post, since in uncounted]) if uncounted else []
        for (post, since), count in zip(uncounted, fresh, strict=True):
            counts[post.id] = _unread_counts.put((post.id, since, muted), count, 100, post.version)
        return counts

    def _count(self, threads: list[tuple[int, str]]) -> list[int]:
        if self.mutes.users:
            return list(COUNT_UNREAD(threads=threads, muted=list(self.mutes.users)))
        return store.pipelined(
            *(
                ("ZCOUNT", comment_keys.post_comments(post_id), f"({since}", "+inf")
                for post_id, since in threads
            )
        )
