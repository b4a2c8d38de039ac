"""A page of a post's comments, as one reader sees it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, repeat, takewhile
from typing import Any, ClassVar, NamedTuple

from django.conf import settings

from accounts.models import User
from accounts.mutes import keys as mute_keys
from accounts.mutes.models import ALL_BOTS, mute_filter
from yolonews.core import clock, store
from yolonews.core.caching import Cache
from yolonews.core.store import ahead
from yolonews.core.store.manager import Manager, Record
from yolonews.core.store.outages import best_effort
from yolonews.core.store.paging import Window, how_many_fit
from yolonews.core.store.scripts import Script

from .. import keys as post_keys
from ..filters import Filters
from ..holding import keys as holding_keys
from ..lists.reader import vote_in
from ..models import Post
from ..votes import keys as vote_keys
from . import keys, sealed
from .extensions import Shown, extensions
from .models import Comment


@dataclass(frozen=True, eq=False)
class Branch:
    """Comments in display order, the same for every reader."""

    comments: tuple[Comment, ...]
    next: str | None
    version: str
    ancestors: tuple[Comment, ...] = ()  # of the first, where they are on earlier pages
    order: str = "best"

    # Indexes, so that finding a reader's few comments takes no walk through them all.

    @cached_property
    def by_id(self) -> dict[int, Comment]:
        return {comment.id: comment for comment in self.comments}

    @cached_property
    def by_author(self) -> dict[str | int, list[Comment]]:
        """Under both name and id, since a mute has only a name, and a removed comment only an id."""
        found: dict[str | int, list[Comment]] = defaultdict(list)
        for comment in self.comments:
            found[comment.user_id].append(comment)
            if comment.is_bot:
                found[ALL_BOTS].append(comment)
            found[(comment.author or "").lower()].append(comment)
        return dict(found)

    @cached_property
    def newest_first(self) -> list[Comment]:
        return sorted(self.comments, key=lambda comment: -comment.time)


NO_COMMENTS = Branch((), None, "")


class Marks(NamedTuple):
    my_vote: int = 0
    is_new: bool = False
    muted: bool = False
    saved: bool = False


NO_MARKS = Marks()


@dataclass(frozen=True)
class Thread:
    """A page of comments, with one reader's votes, mutes and last visit."""

    objects: ClassVar[ThreadManager]

    branch: Branch
    viewer: User | None = None
    votes: dict[int, int] = field(default_factory=dict)
    last_read: float | None = None
    saved: frozenset[int] = frozenset()
    held: Sequence[Comment] = ()  # the reader's own that wait for approval
    filters: Filters = field(default_factory=Filters)
    extras: dict[str, Any] = field(default_factory=dict)  # from the extensions

    @property
    def handed_on(self) -> dict[str, object]:
        """The next page's query. Page one marks the thread as read, so it passes the earlier time on."""
        return {"since": self.last_read or "inf"} if self.viewer else {}

    def since(self, handed_on: str | None) -> Thread:
        try:
            return replace(self, last_read=float(handed_on)) if handed_on else self
        except ValueError:
            return self

    def marked(self) -> Iterator[tuple[Comment, Marks]]:
        """Those comments that look different to this reader. One may come twice."""
        if self.viewer is None:
            return
        branch, me, since = self.branch, self.viewer.id, self.last_read or float("inf")
        particular = chain(
            map(branch.by_id.__getitem__, (self.votes.keys() | self.saved) & branch.by_id.keys()),
            takewhile(lambda comment: comment.time > since, branch.newest_first),
            *(branch.by_author.get(name, ()) for name in self.filters.mutes.users),
        )
        # Most of their own have no mark. One that has comes again below.
        yield from zip(branch.by_author.get(me, ()), repeat(NO_MARKS), strict=False)
        for c in particular:
            muted = self._mutes(c)
            is_new = c.time > since and c.user_id != me and not muted
            yield c, Marks(self.votes.get(c.id, 0), is_new, muted, c.id in self.saved)

    def personalised(self) -> dict[int, Comment]:
        """The same by id, as copies that have their marks."""
        return {c.id: c.as_seen(**marks._asdict()) for c, marks in self.marked()}

    def _mutes(self, comment: Comment) -> bool:
        names = ((comment.author or "").lower(), ALL_BOTS if comment.is_bot else "")
        return comment.author is not None and not self.filters.mutes.users.isdisjoint(names)

    @property
    def comments(self) -> list[Comment]:
        personal = self.personalised()
        personal |= {comment.id: comment for comment in self.held}
        shown = [personal.get(comment.id, comment) for comment in self.branch.comments]
        return (
            shown
            if self.branch.next
            else shown + [c for c in self.held if c.id not in self.branch.by_id]
        )


READ_THREAD = Script("posts/comments/read_thread")
ORDERS = ("best", "newest", "oldest")
# From this depth on, a phone has no room to show whom a comment answers by moving it right.
NAMES_PARENT_FROM = 6
REREAD_AFTER = 3600
MAX_VOTES_SHOWN = 5000
MAX_HELD_SHOWN = 20

_branches: Cache[Branch] = Cache(megabytes=24)
_page_ids: Cache[dict[str, Any]] = Cache(megabytes=2)


def _about_thread(reader_id: int | None, post_ids: Sequence[int]) -> list[store.Command]:
    """`post_ids` are the post's, and then its duplicates'."""
    key = post_keys.post(post_ids[0])
    if reader_id is None:
        return [("HGET", key, "threadVersion")]
    return [
        ("TIME",),  # first, so that a comment which arrives meanwhile still counts as unread
        ("HMGET", key, "threadVersion", "commentedTime"),
        ("SMEMBERS", mute_keys.mutes(reader_id)),
        ("GET", keys.reading(post_ids[0], reader_id)),
    ]


def _about_own(reader_id: int, post_ids: Sequence[int]) -> list[store.Command]:
    """For the ids of the comments that they have voted on, saved, and have waiting."""
    limits = {
        vote_keys.voted_comments(reader_id): MAX_VOTES_SHOWN,
        keys.saved_by_post(reader_id): -1,
        holding_keys.held_comments(reader_id): MAX_HELD_SHOWN,
    }
    return [
        ("ZRANGE", key, post_id, post_id, "BYSCORE", "LIMIT", 0, limit)
        for post_id in post_ids
        for key, limit in limits.items()
    ]


def thread_questions(post_ids: Sequence[int], is_member: bool) -> tuple[ahead.Question, ...]:
    others = [_about_own, *(each.commands for each in extensions())] if is_member else []
    return tuple((make, post_ids) for make in (_about_thread, *others))


def _reading(viewer: User, post_id: int, time: float) -> store.Command:
    return ("SET", keys.reading(post_id, viewer.id), f"{time:.4f}", "EX", settings.READING_LIFETIME)


def _votes(viewer: User, comment_ids: list[str]) -> dict[int, int]:
    if not comment_ids:
        return {}
    [entries] = store.pipelined(("HMGET", vote_keys.ledger(viewer.id), *comment_ids))
    return dict(zip(map(int, comment_ids), map(vote_in, entries), strict=True))


def _naming_parents(comments: Iterable[Comment]) -> tuple[Comment, ...]:
    by_id: dict[int, Comment] = {}
    for comment in comments:
        parent = comment.depth >= NAMES_PARENT_FROM and by_id.get(comment.parent_id or 0)
        by_id[comment.id] = comment.as_seen(answers=parent.author or "") if parent else comment
    return tuple(by_id.values())


class ThreadManager(Manager[Thread]):
    def read(
        self,
        post: Post,
        viewer: User | None = None,
        window: Window | None = None,
        *,
        root: Comment | None = None,
        order: str = "best",
    ) -> Thread:
        """A page of a post's comments, or of those from `root` down. The post's own counts as read."""
        window = window or Window(limit=settings.THREAD_PAGE_SIZE)
        if not post.shows_thread_to(viewer):
            return Thread(NO_COMMENTS, viewer)
        if viewer is None:
            return Thread(self._branch(post, root, window, order, self.version(post.id)))
        return self._for_member(post, viewer, window, root, order)

    def branch(self, post: Post, window: Window, order: str) -> Branch:
        """For a caller who has checked that its reader may see the thread."""
        return self._branch(post, None, window, order, self.version(post.id))

    def version(self, post_id: int) -> str:
        [[version]] = ahead.ask(None, *thread_questions([post_id], is_member=False))
        return str(version)

    def _for_member(
        self, post: Post, viewer: User, window: Window, root: Comment | None, order: str
    ) -> Thread:
        post_ids = [post.id, *post.merged_ids]
        (time, (version, commented), mutes, reading), own, *for_extensions = ahead.ask(
            viewer.id, *thread_questions(post_ids, is_member=True)
        )
        branch = self._branch(post, root, window, order, version)
        voted, saved, held = (list(chain.from_iterable(own[part::3])) for part in range(3))
        now, last_read = clock.override or int(time[0]) + int(time[1]) / 1e6, float(reading or 0)
        # Reading again what has not changed needs no write.
        if root is None and last_read < max(float(commented or 0), now - REREAD_AFTER):
            with best_effort():  # and they are asked again, in case a worker has come in between
                again = (extension.commands(viewer.id, post_ids) for extension in extensions())
                for_extensions = store.grouped([_reading(viewer, post.id, now)], *again)[1:]
        shown = Shown(viewer, post, branch.by_id, now, not root, not (root or window.cursor))
        extras: dict[str, Any] = {}
        for extension, replies in zip(extensions(), for_extensions, strict=True):
            extras |= extension.note_shown(shown, replies)
        if root and not (root.is_shown or root.is_stub):
            held = [root.id]
        return Thread(
            branch,
            viewer,
            _votes(viewer, voted),
            last_read or None,
            frozenset(map(int, saved)),
            Comment.objects.fetch_many(map(int, held), viewer) if held else (),
            Filters.of(viewer, mute_filter(tuple(mutes))),
            extras,
        )

    def _branch(
        self, post: Post, root: Comment | None, window: Window, order: str, version: str
    ) -> Branch:
        key = (post.id, root and root.id, window, order)
        if branch := _branches.get(key, version):
            return branch
        found = READ_THREAD(
            post=post.id,
            root=root and root.id,
            cursor=window.cursor,
            limit=window.limit,
            order=order,
            with_lines=True,
        )
        records = self._records([*found["ancestors"], *found["ids"]], found["lines"])
        loaded, count = _naming_parents(map(Comment.from_record, records)), len(found["ancestors"])
        ancestors, comments = (
            tuple(c.as_seen(is_context=True) for c in loaded[:count]),
            loaded[count:],
        )
        shown = comments[: how_many_fit(comments)]
        following = found.get("next") if len(shown) == len(comments) else str(shown[-1].id)
        branch = Branch(shown, following, version, ancestors, order)
        return _branches.put(key, branch, sum(1000 + c.size for c in shown), version)

    def _records(self, ids: list[str], lines: dict[str, str]) -> list[Record]:
        """Plain commands read hashes faster than a script does."""
        loose = [id_ for id_ in ids if id_ not in lines]
        found = {record["id"]: record for record in self.read_hashes(map(keys.comment, loose))}
        found |= {id_: sealed.from_line(id_, line) for id_, line in lines.items()}
        found |= {record["id"]: record for record in sealed.stored(set(loose) - found.keys())}
        return sealed.with_texts([found[id_] for id_ in ids if id_ in found])

    def _pages(self, post_id: int, order: str) -> Iterator[tuple[str | None, list[str]]]:
        """Each page's cursor, and the ids on it."""
        version, cursor = self.version(post_id), None
        while True:
            if (found := _page_ids.get((post_id, cursor, order), version)) is None:
                found = READ_THREAD(
                    post=post_id, cursor=cursor, limit=settings.THREAD_PAGE_SIZE, order=order
                )
                _page_ids.put((post_id, cursor, order), found, 60 * len(found["ids"]), version)
            yield cursor, list(found["ids"])
            if not (cursor := found.get("next")):
                return

    def cursor_of_page(self, post: Post, number: int, order: str = "best") -> str | None:
        """The first is 1. Past the end, it gives the last one's."""
        return [cursor for cursor, _ in islice(self._pages(post.id, order), number)][-1]

    def page_number_of(
        self, comment: Comment, post: Post | None = None, order: str = "best"
    ) -> int:
        pages = enumerate(self._pages(post.id if post else comment.post_id, order), 1)
        return next((number for number, (_, ids) in pages if str(comment.id) in ids), 1)


Thread.objects = ThreadManager()
