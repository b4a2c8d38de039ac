from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User, id_of
from accounts.mutes.models import mute_filter
from accounts.writing import clean_writing
from yolonews.core import clock, store
from yolonews.core.caching import Topic
from yolonews.core.http.paths import path_to
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, batches, once
from yolonews.core.store.paging import (
    FIRST_PAGE,
    Batch,
    Page,
    Window,
    fill_page,
    read_what_fits,
)
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.validation import validated
from yolonews.core.text.writing import Writing

from .. import visibility
from ..arrival import Arrival, with_arrival
from ..filters import Filters
from ..holding.screening import Typed, screen
from ..items import Item
from ..models import Post
from ..sections.models import Section
from . import keys, sealed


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
    answers: str = ""  # the parent's author, in a deep branch
    is_alone: bool = False  # its writer sees it, but not the thread around it

    @classmethod
    def from_record(
        cls, record: Record, uncensored: bool = False, section: Section | None = None
    ) -> Comment:
        access = visibility.of_comment(record)
        return cls(
            **cls.common_fields(record, access, uncensored or access.words is visibility.EVERYONE),
            section=section,
            post_id=int(record["postId"]),
            parent_id=int(record["parentId"]) if "parentId" in record else None,
            depth=int(record["depth"]),
            official=record.get("official") == "1",
        )

    @property
    def takes_votes(self) -> bool:
        return (
            self.is_shown and not self.is_alone and clock.now() < self.time + settings.VOTE_WINDOW
        )

    @property
    def path(self) -> str:
        return path_to("comment", self.id)

    @property
    def path_in_thread(self) -> str:
        return path_to("comment_in_thread", self.id)


ADD = Script("posts/comments/add", changes=[Topic.POSTS])
EDIT = Script("posts/comments/edit", changes=[Topic.POSTS])
DELETE = Script("posts/comments/delete", changes=[Topic.POSTS])
SET_SAVED = Script("posts/comments/set_saved")
FETCH = Script("posts/comments/fetch")
LOAD = Script("posts/comments/load", changes=[Topic.POSTS])
fsck.register("posts/comments/fsck")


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


def _from_record(record: Record, viewer: User | None, section: Section | None = None) -> Comment:
    comment = Comment.from_record(record, section=section)
    if comment.is_stub and not comment.is_gone:
        may_read = visibility.includes(comment.access.words, viewer, comment)
        return Comment.from_record(record, may_read, section)
    return comment


def _seen(
    found: dict[str, Any], reader: User | None, for_a_list: bool = False
) -> list[Comment | None]:
    """From the result of `fetch.lua`. None in place of each that doesn't exist for this reader.

    A list shows nobody more than it shows all who may enter the section.
    """
    posts = {int(post_id): post for post_id, post in found["posts"].items()}
    directory = Section.objects.at_version(found.get("sections_version") or None)
    sections = {id_: directory.get(post.get("section")) for id_, post in posts.items()}
    viewer = None if for_a_list else reader
    sealed.with_texts([row["record"] for row in found["rows"]])

    def one(row: dict[str, Any]) -> Comment | None:
        post_id = int(row["record"]["postId"])
        if not visibility.admits(sections[post_id], reader):
            return None
        section = None if for_a_list else sections[post_id]
        comment = _from_record(row["record"], viewer, section)
        if comment.access.page and not visibility.includes(comment.access.page, viewer, comment):
            return None
        is_alone = not visibility.shows_thread(posts[post_id], section, viewer)
        # Whoever wrote it can still reach it in a hidden thread, so that they can delete it.
        if is_alone and not comment.is_by(viewer):
            return None
        if row["vote"] or "saved" in row or is_alone:
            return comment.as_seen(my_vote=row["vote"], saved="saved" in row, is_alone=is_alone)
        return comment

    return list(map(one, found["rows"]))


class CommentManager(Manager[Comment]):
    noun = "comment"

    def fetch_many(self, comment_ids: Iterable[int], viewer: User | None = None) -> list[Comment]:
        found = FETCH(ids=list(comment_ids), viewer=id_of(viewer))
        return list(filter(None, _seen(found, viewer)))

    def fetch(self, comment_id: int, viewer: User | None = None) -> Comment | None:
        return next(iter(_seen(FETCH.ask(id_of(viewer), ids=[comment_id]), viewer)), None)

    def _batch(
        self, found: dict[str, Any], viewer: User | None, languages: tuple[str, ...] = ()
    ) -> Batch[Comment]:
        """The public ones that pass the viewer's filters. Its cursors are their ids."""
        public = [c if c and c.is_shown else None for c in _seen(found, viewer, for_a_list=True)]
        shown, filters = public, Filters.of(viewer, mute_filter(tuple(found["mutes"])), languages)
        if found["mutes"] or filters.languages or languages:
            posts = self.posts_of(filter(None, public))
            if merged := {id_: post.main_id for id_, post in posts.items() if post.main_id != id_}:
                mains = zip(merged, Post.objects.recall([*merged.values()]), strict=True)
                posts |= {id_: main for id_, main in mains if main}
            shown = filters.apply_to_comments(public, posts)
        ids = [row["record"]["id"] for row in found["rows"]]
        is_filtered = not (languages or any(shown)) and any(public)
        return Batch(zip(ids, shown, strict=True), False, is_filtered)

    def listed_among(
        self, ids: Sequence[int], viewer: User | None, languages: tuple[str, ...] = ()
    ) -> Batch[Comment]:
        found = FETCH(ids=list(ids), viewer=id_of(viewer), filtering=True)
        return self._batch(found, viewer, languages)

    def parent_id_of(self, comment_id: int) -> int | None:
        """In any state."""
        return next(
            (int(c["parentId"]) for c in sealed.stored([comment_id]) if "parentId" in c), None
        )

    def count(self) -> int:
        """It asks each hour's list, so it is not for a busy page."""
        hours = batches(self.redis.zrange(keys.comment_hours(), 0, -1), 1000)
        return sum(
            sum(store.pipelined(*(("ZCARD", keys.latest_comments(hour)) for hour in each)))
            for each in hours
        )

    def posts_of(self, comments: Iterable[Comment]) -> dict[int, Post]:
        found = Post.objects.recall(sorted({comment.post_id for comment in comments}))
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
        arrival: Arrival | None = None,
    ) -> Comment:
        record = ADD(
            actor=author.id,
            post=post_id,
            parent=parent_id,
            **with_arrival(_as_arguments(author, text), arrival),
            once=once(idempotency_key, author.id, "comment", post_id),
        )
        return _from_record(record, author)

    def edit(
        self, author: User, comment_id: int, text: str, arrival: Arrival | None = None
    ) -> Comment:
        comment = self.get(comment_id, author)
        if not arrival:  # its own server has its own time limit
            comment.require_edit_rights(author)
        arguments = with_arrival(_as_arguments(author, text, comment.text), arrival)
        record = EDIT(actor=author.id, id=comment.id, **arguments)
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

    def set_saved(self, member: User, comment_id: int, saved: bool) -> None:
        SET_SAVED(actor=member.id, id=comment_id, saved=saved)

    def saved_by(self, member: User, window: Window = FIRST_PAGE) -> Page[Comment]:
        return self._page(keys.saved_comments(member.id), member, window, stubs=True)

    def latest(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[Comment]:
        return self._page(None, viewer, window, filtering=True)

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
        self,
        key: str | None,
        viewer: User | None,
        window: Window,
        filtering: bool = False,
        stubs: bool = False,
    ) -> Page[Comment]:
        def read(cursor: str | None, count: int) -> Batch[Comment]:
            wanted = {"key": key, "cursor": cursor, "count": count, "filtering": filtering}
            found = FETCH.ask(id_of(viewer), **wanted)
            cursors = [row["cursor"] for row in found["rows"]]
            if stubs:  # a saved one stays, so that it can be dropped
                return Batch(
                    zip(cursors, _seen(found, viewer, for_a_list=True), strict=True),
                    len(cursors) == count,
                )
            batch = self._batch(found, viewer if filtering else None)
            shown = (comment for _id, comment in batch.entries)
            return Batch(zip(cursors, shown, strict=True), len(cursors) == count, batch.is_filtered)

        return read_what_fits(partial(fill_page, read), window)


Comment.objects = CommentManager()
