from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.conf import settings

from accounts.dashboard.models import Dashboard
from accounts.models import User, id_of
from accounts.mutes.models import mute_filter
from accounts.writing import Writing, clean_writing
from yolonews.core import markup
from yolonews.core.manager import Manager, once
from yolonews.core.memo import Memo
from yolonews.core.paging import FIRST_PAGE, Batch, Page, Window, fill_page
from yolonews.core.scripts import Script
from yolonews.core.validation import validated

from ..models import Post
from . import keys
from .models import Branch, Comment, Thread

ADD = Script("posts/comments/add")
EDIT = Script("posts/comments/edit")
DELETE = Script("posts/comments/delete")
FETCH = Script("posts/comments/fetch")
READ_THREAD = Script("posts/comments/read_thread")

_branches: Memo[Branch] = Memo(megabytes=24)


def _checked(text: str) -> Writing:
    return validated("text", clean_writing, text, "comment", settings.MAX_COMMENT_LENGTH)


def _from_row(row: dict[str, Any]) -> Comment:
    comment = Comment.from_record(row["record"])
    return replace(comment, my_vote=row["vote"]) if row["vote"] else comment


class CommentManager(Manager[Comment]):
    noun = "comment"

    def fetch_many(self, comment_ids: Iterable[int], viewer: User | None = None) -> list[Comment]:
        return [
            _from_row(row) for row in FETCH(ids=list(comment_ids), viewer=id_of(viewer))["rows"]
        ]

    def fetch(self, comment_id: int, viewer: User | None = None) -> Comment | None:
        return next(iter(self.fetch_many([comment_id], viewer)), None)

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
            writing=_checked(text).as_argument(),
            once=once(idempotency_key, author.id, "comment", post_id),
        )
        return Comment.from_record(record)

    def edit(self, author: User, comment_id: int, text: str) -> Comment:
        comment = self.get(comment_id)
        comment.require_editor(author)
        record = EDIT(actor=author.id, id=comment.id, writing=_checked(text).as_argument())
        markup.forget(comment.text, comment.mentions)
        return Comment.from_record(record)

    def delete(self, author: User, comment_id: int) -> None:
        comment = self.get(comment_id)
        comment.require_author(author)
        DELETE(actor=author.id, id=comment.id)
        markup.forget(comment.text, comment.mentions)

    def load(self, comments: Iterable[dict[str, Any]]) -> list[Any]:
        """Many comments at once, parents first, from trusted arguments of `add.lua`."""
        return ADD.many({**comment, "quiet": True} for comment in comments)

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
        memo_key = (post.id, root and root.id, window)
        branch = _branches.get(memo_key)
        found = READ_THREAD(
            post=post.id,
            root=root and root.id,
            cursor=window.cursor,
            limit=window.limit,
            viewer=id_of(viewer),
            known_version=branch and branch.version,
        )
        if branch is None or branch.version != found["version"]:
            comments = tuple(Comment.from_record(record) for record in found["comments"])
            branch = Branch(comments, found.get("next"), found["version"])
            _branches.put(memo_key, branch, sum(1000 + 2 * len(c.text) for c in comments))
        if viewer is None:
            return Thread(branch)
        is_reading = found["unread"] and root is None
        if is_reading:
            Dashboard.objects.note_reading(viewer, post.id, found["now"])
        votes = {int(comment_id): vote for comment_id, vote in found["votes"].items()}
        return Thread(
            branch,
            viewer,
            votes,
            mute_filter(tuple(found["mutes"])).users,
            found.get("last_read"),
            is_reading and found["on_dashboard"],
            found["subscription"],
        )

    def latest(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[Comment]:
        return self._page(keys.latest_comments(), viewer, window, muting=True)

    def by(
        self, author: User, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[Comment]:
        return self._page(keys.user_comments(author.id), viewer, window)

    def latest_on(self, post: Post, window: Window = FIRST_PAGE) -> Page[Comment]:
        return self._page(keys.post_comments(post.id), None, window)

    def _page(
        self, key: str, viewer: User | None, window: Window, muting: bool = False
    ) -> Page[Comment]:
        def read(cursor: str | None, count: int) -> Batch[Comment]:
            found = FETCH(key=key, cursor=cursor, count=count, viewer=id_of(viewer), muting=muting)
            mutes = mute_filter(tuple(found["mutes"]))
            entries = [(row["cursor"], _from_row(row)) for row in found["rows"]]
            return Batch(
                [(at, None if mutes.hides_user(c.author) else c) for at, c in entries],
                len(entries) == count,
            )

        return fill_page(read, window)
