"""An article's revisions: listing, comparing, restoring and reverting them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

import orjson
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.writing import stored_writing
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.errors import Forbidden, Invalid
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.wording import refusal

from .. import keys as post_keys
from ..models import Kind
from . import credits, differences, editing, keys, reverting
from .differences import Piece
from .document import Document
from .models import Article, revision_argument

REVERT_SPAMMER = Script("posts/newsroom/revert_spammer", changes=[Topic.POSTS])

CREDIT = Script("posts/newsroom/credit", changes=[Topic.POSTS])

SET_BYLINE = Script("posts/newsroom/set_byline")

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

    def article_for(self, article_id: int, viewer: User) -> Article:
        """Its writers keep their history even after its author has deleted it."""
        article = next(iter(Article.objects.fetch_many([article_id], viewer)), None)
        if article is None or not article.post.is_kept_for(viewer):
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
        article = self.article_for(article_id, viewer)
        last = min(offset_of(window.cursor) or article.revision, article.revision)
        first = max(last - window.limit + 1, 1)
        return Page(
            [revision for revision, _undo in self._newest_first(article, first, last)],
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

    def get(self, article_id: int, number: int, viewer: User, against: int = 0) -> Revision:
        """With its differences from the revision `against`, by default the one before it."""
        article = self.article_for(article_id, viewer)
        revision, after, before = self._rewind(article, number)
        before = self._rewind(article, against)[1] if against else before
        old = before.as_plain_text() if number > 1 or against else ""
        pieces = differences.pieces(old, differences.changes(old, after.as_plain_text()))
        return replace(revision, differences=tuple(piece for piece in pieces if piece.text))

    def restore(self, editor: User, article_id: int, number: int, seen: str = "") -> None:
        article = self.article_for(article_id, editor)
        if seen and seen != article.post.modified_time:
            raise refusal("changed_meanwhile")
        document = self._rewind(article, number)[1]
        Article.objects.save(
            editor, article.id, editing.restore(document, number), article.revision
        )

    def _edits(self, article: Article) -> Iterator[tuple[Revision, Document, Document]]:
        """Newest first, each with the document before it and after it."""
        stored, after = article.document.as_json(), article.document
        for revision, undo in self._newest_first(article, 1, article.revision):
            stored = differences.patched(stored, undo)
            before = Document.from_json(stored) if revision.number > 1 else Document()
            yield revision, before, after
            after = before

    def made_by(
        self, user: User, article: Article
    ) -> Iterator[tuple[Revision, Document, Document]]:
        return (edit for edit in self._edits(article) if edit[0].author == user.username)

    def byline(self, article: Article) -> dict[User, bool]:
        """Everyone but its author who has saved an edit, and whether they are credited."""
        edits = ((revision.author, *around) for revision, *around in self._edits(article))
        earned = credits.credited(article.document, edits)  # type: ignore[arg-type]
        chosen = (self.redis.hget(post_keys.post(article.id), "byline") or "").split()
        writers = [
            u for u in User.objects.fetch_many(article.post.writer_ids) if not article.post.is_by(u)
        ]
        return {
            user: str(user.id) in chosen
            or (user.username in earned and f"-{user.id}" not in chosen)
            for user in writers
        }

    def set_byline(
        self, user: User, article_id: int, names: Iterable[str], among: Iterable[str] | None = None
    ) -> None:
        """Those who are not `among` the writers that were shown stay as they are."""
        article = self.article_for(article_id, user)
        if not (article.post.is_by(user) or user.may_moderate()):
            raise Forbidden(_("Only its author or a moderator can do that."), "not_author")
        wanted, byline = set(names), self.byline(article)
        shown = {each.username for each in byline}
        if unknown := wanted - shown:
            raise Invalid.of(
                names=_("%(name)s has not written in it.") % {"name": min(unknown)[:40]}
            )
        shown &= shown if among is None else set(among)
        changes = {
            str(each.id): each.username in wanted
            for each, is_credited in byline.items()
            if each.username in shown and (each.username in wanted) != is_credited
        }
        SET_BYLINE(actor=user.id, id=article.id, changes=changes)
        self.update_credits(article.id)

    def update_credits(self, article_id: int) -> None:
        """Does nothing for any other post than a published article."""
        for article in Article.objects.fetch_many([article_id]):
            if article.post.is_listed:
                names = [
                    user.username
                    for user, is_credited in self.byline(article).items()
                    if is_credited
                ]
                CREDIT(id=article.id, based_on=article.revision, names=names)

    def update_all_credits(self) -> None:
        for article_id, _time in self.redis.zscan_iter(post_keys.kind_posts(Kind.NEWS)):
            self.update_credits(int(article_id))

    def revert_all_by(self, spammer: User, moderator_name: str) -> None:
        """In others' articles. It can be repeated, and the history keeps what they wrote."""
        for article_id, _time in list(self.redis.zscan_iter(keys.user_articles(spammer.id))):
            for article in Article.objects.fetch_many([int(article_id)]):
                if not article.post.is_by(spammer):
                    self._revert(article, spammer, moderator_name)

    def _revert(self, article: Article, spammer: User, moderator_name: str) -> None:
        document = article.document
        for _revision, before, after in self.made_by(spammer, article):
            document = reverting.without_revision(document, before, after, article.revision + 1)
        writing, summary = stored_writing(document.text), gettext_noop("reverted a spammer's edits")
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
