from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, islice, repeat, takewhile
from typing import Any, ClassVar, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.dashboard import keys as dashboard_keys
from accounts.dashboard.models import Dashboard, Subscription
from accounts.inbox.models import Inbox
from accounts.models import User, id_of
from accounts.mutes import keys as mute_keys
from accounts.mutes.models import ALL_BOTS, MuteFilter, mute_filter
from accounts.writing import clean_writing
from yolonews.core import clock, store
from yolonews.core.caching import Cache, Topic
from yolonews.core.http.paths import path_to
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, once
from yolonews.core.store.paging import (
    FIRST_PAGE,
    Batch,
    Page,
    Window,
    fill_page,
    how_many_fit,
    read_what_fits,
)
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.validation import validated
from yolonews.core.text.writing import Writing

from .. import keys as post_keys
from ..holding import keys as holding_keys
from ..holding.screening import Typed, screen
from ..items import Item
from ..lists.reader import vote_in
from ..models import Post
from ..votes import keys as vote_keys
from . import keys

NO_MUTES = mute_filter(())


@dataclass(frozen=True, kw_only=True)
class Comment(Item):
    objects: ClassVar[CommentManager]

    post_id: int
    parent_id: int | None
    depth: int
    official: bool = False
    is_new: bool = False
    muted: bool = False
    saved: bool = False
    is_context: bool = False  # shown again on a later page, above its replies

    @classmethod
    def from_record(cls, record: Record, uncensored: bool = False) -> Comment:
        return cls(
            **cls.common_fields(record, uncensored),
            post_id=int(record["postId"]),
            parent_id=int(record["parentId"]) if "parentId" in record else None,
            depth=int(record["depth"]),
            official=record.get("official") == "1",
        )

    @property
    def path(self) -> str:
        return path_to("comment", self.id)

    @property
    def path_in_thread(self) -> str:
        return path_to("comment_in_thread", self.id)


@dataclass(frozen=True, eq=False)
class Branch:
    """Comments in display order, the same for every reader."""

    comments: tuple[Comment, ...]
    next: str | None
    version: str
    ancestors: tuple[Comment, ...] = ()  # of the first, where they are on earlier pages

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


class Marks(NamedTuple):
    my_vote: int = 0
    is_new: bool = False
    muted: bool = False
    saved: bool = False


NO_MARKS = Marks()


@dataclass(frozen=True)
class Thread:
    """A page of comments, with one reader's votes, mutes and last visit."""

    branch: Branch
    viewer: User | None = None
    votes: dict[int, int] = field(default_factory=dict)
    muted_users: frozenset[str] = frozenset()
    last_read: float | None = None
    left_dashboard: bool = False
    subscription: str | None = None
    saved: frozenset[int] = frozenset()
    held: Sequence[Comment] = ()  # the reader's own that wait for approval
    unread_notifications: int | None = None  # if reading this has changed their number
    mutes: MuteFilter = NO_MUTES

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
            *(branch.by_author.get(name, ()) for name in self.muted_users),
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
        return comment.author is not None and not self.muted_users.isdisjoint(names)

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


ADD = Script("posts/comments/add", changes=[Topic.POSTS])
EDIT = Script("posts/comments/edit", changes=[Topic.POSTS])
DELETE = Script("posts/comments/delete", changes=[Topic.POSTS])
SET_SAVED = Script("posts/comments/set_saved")
FETCH = Script("posts/comments/fetch")
READ_THREAD = Script("posts/comments/read_thread")
LOAD = Script("posts/comments/load", changes=[Topic.POSTS])
fsck.register("posts/comments/fsck")

REREAD_AFTER = 3600
MAX_VOTES_SHOWN = 5000

_branches: Cache[Branch] = Cache(megabytes=24)
_page_ids: Cache[dict[str, Any]] = Cache(megabytes=2)


def _checked(text: str, earlier_text: str = "") -> Writing:
    writing = validated("text", clean_writing, text, _("comment"), settings.MAX_COMMENT_LENGTH)
    writing.refuse_banned_links("text", earlier_text)
    return writing


def _as_arguments(author: User, text: str, earlier_text: str = "") -> dict[str, Any]:
    writing = _checked(text, earlier_text)
    return {
        "writing": writing.as_argument(),
        "screen": screen(
            author,
            Typed(markdown=writing.text),
            list(writing.links),
            earlier=Typed(markdown=earlier_text),
        ),
    }


def _from_record(record: Record, viewer: User | None) -> Comment:
    """Its author and staff can read one that is held."""
    comment = Comment.from_record(record)
    may_read = comment.held and viewer is not None and (viewer.is_staff or comment.is_by(viewer))
    return Comment.from_record(record, uncensored=True) if may_read else comment


def _from_row(row: dict[str, Any], viewer: User | None = None) -> Comment:
    comment = _from_record(row["record"], viewer)
    is_marked = row["vote"] or "saved" in row
    return comment.as_seen(my_vote=row["vote"], saved="saved" in row) if is_marked else comment


def _unmuted(
    comments: list[Comment], viewer: User | None, mutes: list[str]
) -> Sequence[Comment | None]:
    """None in place of each whose author, words or post the viewer has muted."""
    muted, ids = mute_filter(tuple(mutes)), list({comment.post_id for comment in comments})
    posts = [post for post in Post.objects.recall(ids) if post and not post.is_by(viewer)]
    hidden_posts = {posts[position].id for position in muted.hidden_among(posts)}

    def is_muted(comment: Comment) -> bool:
        return not comment.is_by(viewer) and (
            comment.post_id in hidden_posts
            or muted.hides_user(comment.author)
            or (comment.is_bot and muted.hides_user(ALL_BOTS))
            or muted.hides_words_of(comment.text)
        )

    return [None if is_muted(comment) else comment for comment in comments]


def _in_thread_commands(viewer: User, post_id: int) -> list[store.Command]:
    voted = vote_keys.voted_comments(viewer.id)
    return [
        ("ZRANGE", voted, post_id, post_id, "BYSCORE", "LIMIT", 0, MAX_VOTES_SHOWN),
        ("ZRANGE", keys.saved_by_post(viewer.id), post_id, post_id, "BYSCORE"),
        (
            "ZRANGE",
            holding_keys.held_comments(viewer.id),
            post_id,
            post_id,
            "BYSCORE",
            "LIMIT",
            0,
            20,
        ),
        Inbox.objects.unread_question(viewer, post_id),
    ]


def _reader_commands(viewer: User, post: Post) -> list[store.Command]:
    return [
        ("SMEMBERS", mute_keys.mutes(viewer.id)),
        ("GET", dashboard_keys.reading(post.id, viewer.id)),
        ("SISMEMBER", dashboard_keys.dashboard(viewer.id), post.id),
        ("SISMEMBER", dashboard_keys.silencers(post.id), viewer.id),
        ("ZSCORE", dashboard_keys.subscribers(post.id), viewer.id),
    ]


def _votes(viewer: User, comment_ids: list[str]) -> dict[int, int]:
    if not comment_ids:
        return {}
    [entries] = store.pipelined(("HMGET", vote_keys.ledger(viewer.id), *comment_ids))
    return dict(zip(map(int, comment_ids), map(vote_in, entries), strict=True))


class CommentManager(Manager[Comment]):
    noun = "comment"

    def fetch_many(self, comment_ids: Iterable[int], viewer: User | None = None) -> list[Comment]:
        rows = FETCH(ids=list(comment_ids), viewer=id_of(viewer))["rows"]
        found = ((_from_row(row, viewer), row["record"].get("unannounced") == "1") for row in rows)
        # One that has never been public doesn't exist for others.
        return [
            c
            for c, is_secret in found
            if not is_secret or c.is_by(viewer) or (viewer and viewer.is_staff)
        ]

    def fetch(self, comment_id: int, viewer: User | None = None) -> Comment | None:
        return next(iter(self.fetch_many([comment_id], viewer)), None)

    def standing_among(self, ids: Sequence[int], viewer: User | None) -> list[Comment | None]:
        """None in place of each that is gone, held or muted, or whose post is held or removed."""
        found = FETCH(ids=list(ids), viewer=id_of(viewer), muting=True)
        comments = [c for c in map(_from_row, found["rows"]) if not c.deleted]
        open_ids = {
            p.id for p in self.posts_of(comments).values() if p.is_published and not p.removed
        }
        shown = _unmuted(comments, viewer, found["mutes"]) if found["mutes"] else comments
        by_id = {c.id: c for c in shown if c and c.post_id in open_ids}
        return list(map(by_id.get, ids))

    def posts_of(self, comments: Iterable[Comment]) -> dict[int, Post]:
        found = Post.objects.recall(list({comment.post_id for comment in comments}))
        return {post.id: post for post in found if post}

    def get(self, comment_id: int, viewer: User | None = None) -> Comment:
        return self.found(self.fetch(comment_id, viewer))

    def add(
        self,
        author: User,
        post_id: int,
        text: str,
        parent_id: int | None = None,
        *,
        idempotency_key: str = "",
    ) -> Comment:
        record = ADD(
            actor=author.id,
            post=post_id,
            parent=parent_id,
            **_as_arguments(author, text),
            once=once(idempotency_key, author.id, "comment", post_id),
        )
        return _from_record(record, author)

    def edit(self, author: User, comment_id: int, text: str) -> Comment:
        comment = self.get(comment_id, author)
        comment.require_edit_rights(author)
        record = EDIT(actor=author.id, id=comment.id, **_as_arguments(author, text, comment.text))
        markup.forget(comment.text, comment.mentions)
        return _from_record(record, author)

    def delete(self, author: User, comment_id: int) -> None:
        comment = self.get(comment_id, author)
        comment.require_author(author)
        DELETE(actor=author.id, id=comment.id)
        markup.forget(comment.text, comment.mentions)

    def load(self, comments: Iterable[dict[str, Any]]) -> list[Any]:
        """Many comments at once, parents first, from trusted arguments of `load.lua`."""
        return LOAD.in_batches(comments)

    def thread(
        self,
        post: Post,
        viewer: User | None = None,
        window: Window | None = None,
        *,
        root: Comment | None = None,
    ) -> Thread:
        """A page of a post's comments, or of those from `root` down. The post's own counts as read."""
        window = window or Window(limit=settings.THREAD_PAGE_SIZE)
        # Read the time first, so that a comment which arrives meanwhile still counts as unread.
        post_ids = (post.id, *post.merged_ids)
        (time, (version, commented)), replies, *by_post = store.grouped(
            [("TIME",), ("HMGET", post_keys.post(post.id), "threadVersion", "commentedTime")],
            _reader_commands(viewer, post) if viewer else [],
            *(_in_thread_commands(viewer, post_id) for post_id in post_ids if viewer),
        )
        branch = self._branch(post, root, window, version)
        if viewer is None:
            return Thread(branch)
        mutes, reading, on_dashboard, silenced, subscribed = replies
        voted, saved, held = (
            [id_ for found in by_post for id_ in found[part]] for part in range(3)
        )
        now, last_read = clock.override or int(time[0]) + int(time[1]) / 1e6, float(reading or 0)
        # Reading again what has not changed needs no write.
        is_unread = on_dashboard or last_read < max(float(commented or 0), now - REREAD_AFTER)
        if is_unread and root is None:
            Dashboard.objects.note_reading(viewer, post.id, now)
        unread = None
        for post_id, (*_lists, is_in_inbox) in zip(post_ids, by_post, strict=True):
            if is_in_inbox:
                shown = (comment.id for comment in branch.comments)
                unread = Inbox.objects.note_shown(
                    viewer, post_id, shown, not (root or window.cursor)
                )
        if root and root.held and not root.deleted:
            held = [root.id]
        return Thread(
            branch,
            viewer,
            _votes(viewer, voted),
            mute_filter(tuple(mutes)).users,
            last_read or None,
            bool(on_dashboard) and root is None,
            Subscription.of(subscribed, silenced),
            frozenset(map(int, saved)),
            self.fetch_many(map(int, held), viewer) if held else (),
            unread,
            mute_filter(tuple(mutes)),
        )

    def _branch(self, post: Post, root: Comment | None, window: Window, version: str) -> Branch:
        key = (post.id, root and root.id, window)
        if branch := _branches.get(key, version):
            return branch
        found = READ_THREAD(
            post=post.id, root=root and root.id, cursor=window.cursor, limit=window.limit
        )
        records = self.read_hashes(map(keys.comment, [*found["ancestors"], *found["ids"]]))
        loaded, count = tuple(map(Comment.from_record, records)), len(found["ancestors"])
        ancestors, comments = (
            tuple(c.as_seen(is_context=True) for c in loaded[:count]),
            loaded[count:],
        )
        shown = comments[: how_many_fit(comments)]
        following = found.get("next") if len(shown) == len(comments) else str(shown[-1].id)
        branch = Branch(shown, following, version, ancestors)
        return _branches.put(key, branch, sum(1000 + c.size for c in shown), version)

    def _pages(self, post_id: int) -> Iterator[tuple[str | None, list[str]]]:
        """Each page's cursor, and the ids on it."""
        version, cursor = self.redis.hget(post_keys.post(post_id), "threadVersion"), None
        while True:
            if (found := _page_ids.get((post_id, cursor), version)) is None:
                found = READ_THREAD(post=post_id, cursor=cursor, limit=settings.THREAD_PAGE_SIZE)
                _page_ids.put((post_id, cursor), found, 60 * len(found["ids"]), version)
            yield cursor, list(found["ids"])
            if not (cursor := found.get("next")):
                return

    def cursor_of_page(self, post: Post, number: int) -> str | None:
        """The first is 1. Past the end, it gives the last one's."""
        return [cursor for cursor, _ in islice(self._pages(post.id), number)][-1]

    def page_number_of(self, comment: Comment, post: Post | None = None) -> int:
        pages = enumerate(self._pages(post.id if post else comment.post_id), 1)
        return next((number for number, (_, ids) in pages if str(comment.id) in ids), 1)

    def set_saved(self, member: User, comment_id: int, saved: bool) -> None:
        SET_SAVED(actor=member.id, id=comment_id, saved=saved)

    def saved_by(self, member: User, window: Window = FIRST_PAGE) -> Page[Comment]:
        return self._page(keys.saved_comments(member.id), member, window)

    def latest(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[Comment]:
        return self._page(keys.latest_comments(), viewer, window, muting=True)

    def by(
        self, author: User, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[Comment]:
        return self._page(keys.user_comments(author.id), viewer, window)

    def latest_on(self, post: Post, window: Window = FIRST_PAGE) -> Page[Comment]:
        """With its duplicates' comments, there is only a first page."""
        own, *merged = (
            self._page(keys.post_comments(id_), None, window) for id_ in (post.id, *post.merged_ids)
        )
        return (
            Page(sorted(chain(own, *merged), key=lambda c: -c.time)[: window.limit])
            if merged
            else own
        )

    def _page(
        self, key: str, viewer: User | None, window: Window, muting: bool = False
    ) -> Page[Comment]:
        def read(cursor: str | None, count: int) -> Batch[Comment]:
            found = FETCH(key=key, cursor=cursor, count=count, viewer=id_of(viewer), muting=muting)
            comments = [_from_row(row) for row in found["rows"]]
            shown = _unmuted(comments, viewer, found["mutes"]) if found["mutes"] else comments
            cursors = [row["cursor"] for row in found["rows"]]
            return Batch(zip(cursors, shown, strict=True), len(cursors) == count)

        return read_what_fits(partial(fill_page, read), window)


Comment.objects = CommentManager()
