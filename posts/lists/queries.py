"""The lists that `Post.objects` offers."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Generic, NamedTuple

from django.conf import settings
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.translation import gettext as _

from accounts.models import User, id_of
from accounts.mutes.models import Mute
from yolonews.core import clock, store
from yolonews.core.caching import Cache, Topic, Versions
from yolonews.core.clock import DAY
from yolonews.core.store import ahead
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.paging import (
    FIRST_PAGE,
    Batch,
    Page,
    Window,
    fill_page,
    offset_of,
    page_of_list,
)
from yolonews.core.store.scripts import Script
from yolonews.core.text import links
from yolonews.core.text.validation import clean_choice, validated

from .. import keys
from ..filters import Filters
from ..newsroom import keys as newsroom_keys
from ..sections import keys as section_keys
from ..sections.models import VERSION_QUESTION, Section
from ..tags.models import Tag, tags_in_address
from ..votes import keys as vote_keys
from . import keys as list_keys
from . import seen
from .reader import Listable, P, ReaderState, about_reader

READ_TAGGED = Script("posts/tags/read_posts")
READ_LIST = Script("posts/lists/read")
RANK_SECTION = Script("posts/sections/rank")
REFRESH_ORDERS = Script("posts/lists/refresh_orders", changes=[Topic.POSTS])

# In seconds.
PERIODS = {"day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY, "all": 10**12}
# Read beyond a page's end, so that a few muted posts cost no second trip.
SPARE = 10
MOST_IN_A_DAY = 5000
RANKED_IN_A_SECTION = 300
# An estimate in bytes. The posts themselves are counted by their own cache.
LISTING_SIZE = 10_000


class PeriodConverter(StringConverter):
    regex = "|".join(PERIODS)


register_converter(PeriodConverter, "period")


class Listing(NamedTuple, Generic[P]):
    """A part of a list, the same for every reader."""

    ids: Sequence[int]
    posts: Sequence[P | None]  # None for one that no list may show
    cursors: Sequence[str]
    more: bool

    def seen_by(self, reader: ReaderState, filters: Filters) -> Batch[P]:
        posts = filters.apply(self.posts)
        is_filtered = not (filters.asked_languages or any(posts)) and any(self.posts)
        return Batch(
            zip(self.cursors, reader.marked(self.ids, posts), strict=True), self.more, is_filtered
        )


class Wanted(NamedTuple):
    """Which of a list's posts to show."""

    languages: tuple[str, ...] = ()
    filtered: bool = True  # by the reader's own filters
    duplicates: bool = False  # those that were merged into another too


AS_USUAL, WITH_DUPLICATES = Wanted(), Wanted(duplicates=True)
EVERYTHING = Wanted(filtered=False, duplicates=True)

_top: Cache[Listing[Any]] = Cache(megabytes=8)


def _listed(posts: list[P | None], viewer: User | None, duplicates: bool = False) -> list[P | None]:
    """A list may still hold a post whose section has just been closed, so that is asked here too."""
    return [
        post
        if post
        and (post.is_shown if duplicates else post.is_listed)
        and (post.section is None or post.section.admits(viewer))
        else None
        for post in posts
    ]


def belongs_to(section: Section | None) -> Callable[[Listable], bool]:
    """For the lists of a section or, without one, of the front page."""
    if section is None:
        return attrgetter("is_on_front")
    return lambda post: post.is_listed and bool(post.section and post.section.id == section.id)


def _narrowed(batch: Batch[P], only: Callable[[P], object]) -> Batch[P]:
    return batch._replace(entries=((at, p if p and only(p) else None) for at, p in batch.entries))


def about_versions(_reader_id: object, ids: Sequence[int]) -> list[store.Command]:
    """The replies go to `at_versions`."""
    commands: list[store.Command] = [("HGET", key, "version") for key in keys.post.for_each(ids)]
    return [*commands, VERSION_QUESTION] if commands else []


class PostLists(Manager[P]):
    def at_versions(self, ids: Sequence[int], versions: list[str | None]) -> list[P | None]:
        raise NotImplementedError

    def recall(self, ids: Sequence[int]) -> list[P | None]:
        """For posts that this process has likely seen, so that their versions are enough to read."""
        return self.at_versions(ids, *ahead.ask(None, (about_versions, ids)))

    def top(
        self,
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
        versions: Versions | None = None,
        section: Section | None = None,
    ) -> Page[P]:
        """A request passes its `visit.versions`, which saves a trip."""
        return self.top_page(viewer, versions or Versions.read(), window, section)

    def top_page(
        self,
        viewer: User | None,
        versions: Versions,
        window: Window,
        section: Section | None = None,
        read_state: Callable[[Sequence[int]], ReaderState] | None = None,
    ) -> Page[P]:
        """`read_state` reads the viewer's state for the first batch, along with whatever else it needs."""
        is_position = not (window.cursor or "").startswith(seen.PREFIX)  # a number, as for page 2
        shown = () if is_position else seen.ids_in(window.cursor or "")
        listings: list[Listing[P]] = []

        def read(position: str | None, count: int) -> Batch[P]:
            listings.append(listing := self.top_listing(versions, position, count, shown, section))
            is_first = read_state and len(listings) == 1
            state = (
                read_state(listing.ids)
                if read_state and is_first
                else self.state_of(viewer, listing.ids)
            )
            return listing.seen_by(state, state.filters(window.languages))

        page = fill_page(read, window._replace(cursor=window.cursor if is_position else None))
        if page.next is None or (is_position and offset_of(window.cursor)):
            return page
        passed = [post_id for listing in listings for post_id in listing.ids][: int(page.next)]
        cursor = seen.as_cursor((*shown, *passed))
        is_too_long = len(cursor) > seen.MAX_LENGTH
        return Page(
            page.items, str(len(shown) + len(passed)) if is_too_long else cursor, page.is_filtered
        )

    def top_listing(
        self,
        versions: Versions,
        cursor: str | None,
        count: int,
        shown: tuple[int, ...] = (),
        section: Section | None = None,
    ) -> Listing[P]:
        """Its cursors are positions among the posts that were not `shown` yet."""
        start, count = offset_of(cursor), count + SPARE
        key, version = (
            (start, count, shown, section and section.id),
            versions.of(Topic.POSTS, Topic.SCORES),
        )
        if listing := _top.get(key, version):
            return listing
        if section:
            ranked = RANK_SECTION(id=section.id, count=min(settings.TOP_SIZE, RANKED_IN_A_SECTION))
        else:
            [ranked] = store.pipelined(("ZREVRANGE", keys.top(), 0, len(shown) + start + count - 1))
        ids = list(filterfalse(set(shown).__contains__, map(int, ranked)))[start : start + count]
        cursors = [str(start + n + 1) for n in range(len(ids))]
        belongs = belongs_to(section)
        # Not read ahead, since the next request will find this listing.
        found = self.at_versions(ids, store.pipelined(*about_versions(None, ids)))
        posts = [post if post and belongs(post) else None for post in found]
        listing = Listing(ids, posts, cursors, len(ids) == count)
        return _top.put(key, listing, LISTING_SIZE, version)

    def state_of(self, viewer: User | None, post_ids: Sequence[int]) -> ReaderState:
        [replies] = ahead.ask(id_of(viewer), (about_reader, post_ids))
        return ReaderState.from_replies(viewer, post_ids, replies)

    def active(
        self,
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
        section: Section | None = None,
    ) -> Page[P]:
        key = section_keys.section_active(section.id) if section else list_keys.active()
        return self._in_changing_order(key, viewer, window, belongs_to(section))

    def best(
        self,
        period: str,
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
        section: Section | None = None,
    ) -> Page[P]:
        validated("period", clean_choice, period, _("period"), PERIODS)
        key = section_keys.section_best(section.id, period) if section else list_keys.best(period)
        oldest, belongs = clock.now() - PERIODS[period], belongs_to(section)
        return self._in_changing_order(
            key, viewer, window, lambda p: p.time > oldest and belongs(p)
        )

    def in_order(
        self,
        sort: str,
        period: str,
        viewer: User | None,
        window: Window,
        section: Section | None = None,
    ) -> Page[P]:
        if sort == "best":
            return self.best(period, viewer, window, section)
        if sort == "top":
            return self.top(viewer, window, section=section)
        return (self.active if sort == "active" else self.latest)(viewer, window, section)

    def _in_changing_order(
        self, key: str, viewer: User | None, window: Window, only: Callable[[P], object] = bool
    ) -> Page[P]:
        """Each page is the best of what was not shown yet, until that is too much for a cursor."""
        if window.cursor and not window.cursor.startswith(seen.PREFIX):
            return self.read_page(READ_LIST, viewer, window, only=only, key=key)
        shown, wanted = seen.ids_in(window.cursor or ""), Wanted(window.languages)
        passed: list[str] = []
        skipped = set(map(str, shown))

        def read(position: str | None, count: int) -> Batch[P]:
            del passed[offset_of(position) :]
            [ranked] = ahead.read(("ZREVRANGE", key, 0, len(shown) + len(passed) + count + SPARE))
            ids = list(filterfalse({*skipped, *passed}.__contains__, ranked))[: count + SPARE]
            cursors = [str(len(passed) + n + 1) for n in range(len(ids))]
            passed.extend(ids)
            return _narrowed(
                self.batch_of(viewer, ids, cursors, len(ids) == count + SPARE, wanted), only
            )

        page = fill_page(read, window._replace(cursor=None))
        if page.next is None:
            return page
        del passed[int(page.next) :]
        cursor = seen.as_cursor((*shown, *map(int, passed)))
        if len(cursor) > seen.MAX_LENGTH:
            cursor = f"{self.redis.zscore(key, passed[-1]) or 0:f}_{passed[-1]}"
        return Page(page.items, cursor, page.is_filtered)

    def of_day(self, day: date, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[P]:
        """Those that were published on that day in UTC, best first."""
        start = datetime.combine(day, time(), UTC).timestamp()
        ids = self.redis.zrangebyscore(keys.latest(), start, f"({start + DAY}", 0, MOST_IN_A_DAY)
        scores = self.redis.zmscore(list_keys.best("all"), ids) if ids else []
        ranked = [id_ for _score, id_ in sorted(zip([-(s or 0) for s in scores], ids, strict=True))]

        def read(cursor: str | None, count: int) -> Batch[P]:
            first, end = offset_of(cursor), offset_of(cursor) + count
            cursors = [str(n) for n in range(first + 1, min(end, len(ranked)) + 1)]
            wanted, has_more = Wanted(window.languages), end < len(ranked)
            batch = self.batch_of(viewer, ranked[first:end], cursors, has_more, wanted)
            return _narrowed(batch, belongs_to(None))

        return fill_page(read, window)

    def refresh_orders(self, everything: bool = False) -> None:
        """Drops from each period of Best the posts that are now too old for it."""
        sources = [keys.latest() if everything else list_keys.best("year")]
        sources += (
            section_keys.section_best(s.id, "year") for s in Section.objects.directory().sections
        )
        entries = (id_ for key in sources for id_, _score in self.redis.zscan_iter(key, count=500))
        for ids in batches(entries, 100):
            REFRESH_ORDERS(ids=ids)

    def hidden(self, member: User, window: Window = FIRST_PAGE) -> Page[P]:
        ids = page_of_list(Mute.objects.hidden_posts(member), window)
        posts = self.state_of(member, ids.items).marked(
            ids.items, _listed(self.recall(ids.items), member, duplicates=True)
        )
        return Page(list(filter(None, posts)), ids.next)

    def latest(
        self,
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
        section: Section | None = None,
    ) -> Page[P]:
        key = section_keys.section_latest(section.id) if section else keys.latest()
        return self.read_page(READ_LIST, viewer, window, only=belongs_to(section), key=key)

    def tagged(self, tag: str, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[P]:
        """With commas, the posts that have any of these tags."""
        return self.with_any_tag(tags_in_address(tag), viewer, window)

    def count_tagged(self, tag: str) -> int:
        return int(self.redis.zcard(keys.tag_posts(Tag.objects.get(tag).tag)))

    def with_any_tag(self, tags: Sequence[str], viewer: User | None, window: Window) -> Page[P]:
        return self.read_page(READ_TAGGED, viewer, window, tags=tags)

    def listed_among(
        self, ids: Sequence[int], viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> list[P]:
        as_text = list(map(str, ids))
        batch = self.batch_of(viewer, as_text, as_text, False, Wanted(window.languages))
        return [post for _cursor, post in batch.entries if post]

    def from_domain(
        self, domain: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[P]:
        key = keys.domain_posts(domain.lower().removeprefix("www."))
        return self.read_page(READ_LIST, viewer, window, WITH_DUPLICATES, key=key)

    def from_origin(
        self, origin: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[P]:
        """One author's part of a domain, such as `github.com/alice`."""
        domain, _slash, path = origin.lower().removeprefix("www.").partition("/")
        within = re.compile(
            rf"https?://[^/]+/{re.escape(path.strip('/'))}(?:[/?#]|$)", re.IGNORECASE
        )
        return self.read_page(
            READ_LIST,
            viewer,
            window,
            WITH_DUPLICATES,
            only=lambda post: within.match(post.url or ""),
            key=keys.domain_posts(domain),
        )

    def with_link(self, url: str, viewer: User | None = None) -> Page[P]:
        key = keys.link_posts(links.canonical(url))
        return self.read_page(READ_LIST, viewer, FIRST_PAGE, EVERYTHING, key=key)

    def by(self, author: User, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[P]:
        # Going to someone's profile is asking to see their posts, muted or not.
        return self.read_page(
            READ_LIST,
            viewer,
            window,
            EVERYTHING,
            key=keys.user_posts(author.id),
            also=[newsroom_keys.credited(author.id)],
        )

    def upvoted(self, voter: User, window: Window = FIRST_PAGE) -> Page[P]:
        return self.read_page(READ_LIST, voter, window, EVERYTHING, key=vote_keys.upvoted(voter.id))

    def saved(self, member: User, window: Window = FIRST_PAGE) -> Page[P]:
        """A vote up saves a post. Those saved without one came with an import."""
        also = [list_keys.saved_posts(member.id)]
        return self.read_page(
            READ_LIST, member, window, EVERYTHING, key=vote_keys.upvoted(member.id), also=also
        )

    def saved_elsewhere(self, member: User, window: Window = FIRST_PAGE) -> Page[P]:
        return self.read_page(
            READ_LIST, member, window, EVERYTHING, key=list_keys.saved_posts(member.id)
        )

    def unsave(self, member: User, post_id: int) -> None:
        self.redis.zrem(list_keys.saved_posts(member.id), post_id)

    def downvoted(self, voter: User, window: Window = FIRST_PAGE) -> Page[P]:
        return self.read_page(
            READ_LIST, voter, window, EVERYTHING, key=vote_keys.downvoted(voter.id)
        )

    def of_kind(
        self, kind: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[P]:
        return self.read_page(READ_LIST, viewer, window, key=keys.kind_posts(kind))

    def popular_tags(self, count: int) -> list[tuple[str, int]]:
        found = self.redis.zrevrange(keys.tag_counts(), 0, count - 1, withscores=True)
        return [(tag, int(posts)) for tag, posts in found]

    def read_page(
        self,
        script: Script,
        viewer: User | None,
        window: Window,
        wanted: Wanted = AS_USUAL,
        only: Callable[[P], object] | None = None,
        **args: Any,
    ) -> Page[P]:
        """Runs a script whose result comes from `lua/includes/describe.lua`."""
        wanted, spare = wanted._replace(languages=window.languages), SPARE * bool(viewer)

        def read(cursor: str | None, count: int) -> Batch[P]:
            found = script.ask(cursor=cursor, count=count + spare * wanted.filtered, **args)
            batch = self.batch_of(viewer, found["ids"], found["cursors"], found["more"], wanted)
            return _narrowed(batch, only) if only else batch

        return fill_page(read, window)

    def batch_of(
        self,
        viewer: User | None,
        ids: Sequence[str],
        cursors: Sequence[str],
        more: bool,
        wanted: Wanted = AS_USUAL,
    ) -> Batch[P]:
        """The posts of any list, given its entries."""
        post_ids = list(map(int, ids))
        versions, replies = ahead.ask(
            id_of(viewer), (about_versions, post_ids), (about_reader, post_ids)
        )
        posts = _listed(self.at_versions(post_ids, versions), viewer, wanted.duplicates)
        reader = ReaderState.from_replies(viewer, post_ids, replies)
        filters = Filters.of(viewer if wanted.filtered else None, reader.mutes, wanted.languages)
        return Listing(post_ids, posts, cursors, more).seen_by(reader, filters)
