"""An article's revisions: listing, comparing, restoring and reverting them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

import orjson

from accounts.models import User
from accounts.writing import stored_writing
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script

from . import differences, editing, keys, reverting
from .differences import Piece
from .document import Document
from .models import Article, revision_argument

REVERT_SPAMMER = Script("posts/newsroom/revert_spammer", changes=[Topic.POSTS])

HISTORY_BATCH = 200


@dataclass(frozen=True)
class Revision:
    objects: ClassVar[RevisionManager]

    number: int
    author: str
    time: float
    summary: str
    differences: tuple[Piece, ...] = ()

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


class RevisionManager(Manager[Revision]):
    noun = "revision"

    def _article(self, article_id: int, viewer: User) -> Article:
        article = Article.objects.get(article_id, viewer)
        article.post.require_workshop_access(viewer)
        return article

    def _newest_first(
        self, article: Article, first: int, last: int
    ) -> Iterable[tuple[Revision, list[differences.Change]]]:
        for end in range(last, first - 1, -HISTORY_BATCH):
            batch = self.redis.lrange(
                keys.revisions(article.id), max(end - HISTORY_BATCH, first - 1), end - 1
            )
            for back, entry in enumerate(map(orjson.loads, reversed(batch))):
                yield (
                    Revision(end - back, entry["author"], entry["time"], entry["summary"]),
                    orjson.loads(entry["undo"]),
                )

    def of(self, article_id: int, viewer: User, window: Window = FIRST_PAGE) -> Page[Revision]:
        article = self._article(article_id, viewer)
        last = min(offset_of(window.cursor) or article.revision, article.revision)
        first = max(last - window.limit + 1, 1)
        return Page(
            [revision for revision, _ in self._newest_first(article, first, last)],
            str(first - 1) if first > 1 else None,
        )

    def _rewind(self, article: Article, number: int) -> tuple[Revision, Document, Document]:
        """A revision, with the document after it and before it."""
        if not 1 <= number <= article.revision:
            self.found(None)
        before = article.document.as_json()
        for revision, undo in self._newest_first(article, number, article.revision):  # noqa: B007
            after, before = before, differences.patched(before, undo)
        return (
            revision,
            Document.from_json(after),
            Document.from_json(before) if number > 1 else Document(),
        )

    def get(self, article_id: int, number: int, viewer: User) -> Revision:
        revision, after, before = self._rewind(self._article(article_id, viewer), number)
        old = before.as_plain_text() if number > 1 else ""
        pieces = differences.pieces(old, differences.changes(old, after.as_plain_text()))
        return replace(revision, differences=tuple(piece for piece in pieces if piece.text))

    def restore(self, editor: User, article_id: int, number: int) -> None:
        article = self._article(article_id, editor)
        _, document, _ = self._rewind(article, number)
        Article.objects.save(
            editor, article.id, editing.restore(document, number), article.revision
        )

    def made_by(
        self, user: User, article: Article
    ) -> Iterator[tuple[Revision, Document, Document]]:
        """Their edits, newest first, each with the document before it and after it."""
        before = article.document.as_json()
        for revision, undo in self._newest_first(article, 2, article.revision):
            after, before = before, differences.patched(before, undo)
            if revision.author == user.username:
                yield revision, Document.from_json(before), Document.from_json(after)

    def revert_all_by(self, spammer: User, moderator_name: str) -> None:
        """In others' articles. It can be repeated, and the history keeps what they wrote."""
        for article_id, _ in list(self.redis.zscan_iter(keys.user_articles(spammer.id))):
            for article in Article.objects.fetch_many([int(article_id)]):
                if not article.post.is_by(spammer):
                    self._revert(article, spammer, moderator_name)

    def _revert(self, article: Article, spammer: User, moderator_name: str) -> None:
        document = article.document
        for _, before, after in self.made_by(spammer, article):
            document = reverting.without_revision(document, before, after, article.revision + 1)
        writing, summary = stored_writing(document.text), "reverted a spammer's edits"
        REVERT_SPAMMER(
            id=article.id,
            based_on=article.revision,
            spammer={"id": str(spammer.id), "username": spammer.username},
            moderator=moderator_name,
            revision=None
            if document == article.document
            else revision_argument(article.document, document, summary, writing),
            images=list(set(stored_writing(article.document.text).images) - set(writing.images)),
        )


Revision.objects = RevisionManager()
