from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import orjson
from django.conf import settings

from accounts.entrances.access import signed_in
from accounts.models import User, id_of
from accounts.writing import Writing, clean_writing, stored_writing
from yolonews.core.banned_domains import refuse_banned
from yolonews.core.errors import Conflict, Forbidden, Invalid
from yolonews.core.manager import Manager, once
from yolonews.core.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.scripts import Script
from yolonews.core.validation import validated

from ..models import Kind, Post, State
from ..validation import title_fields
from . import differences, editing, keys, reverting
from .document import Document
from .models import Article, Lock, Revision

START = Script("posts/newsroom/start")
SAVE = Script("posts/newsroom/save")
LOCK = Script("posts/newsroom/lock")
UNLOCK = Script("posts/newsroom/unlock")
LEAVE_DRAFT = Script("posts/newsroom/leave_draft")
INVITE = Script("posts/newsroom/invite")
REVERT_SPAMMER = Script("posts/newsroom/revert_spammer")
FETCH = Script("posts/newsroom/fetch")

T = TypeVar("T")

# Each round has a winner, so this many people can save at the very same time.
MAX_ATTEMPTS = 60
# An article can be long, and a script must stay short.
FETCH_BATCH = 5
HISTORY_BATCH = 200


def _revision(before: Document | None, after: Document, summary: str) -> dict[str, Any]:
    writing = validated(
        "text", clean_writing, after.text, "article", settings.MAX_TEXT_LENGTH, False
    )
    earlier = before or Document()
    writing.refuse_banned_links("text", earlier.text)
    refuse_banned("url", {link.url for link in after.links} - {link.url for link in earlier.links})
    return _as_argument(before, after, summary, writing)


def _as_argument(
    before: Document | None, after: Document, summary: str, writing: Writing
) -> dict[str, Any]:
    stored, kept = after.as_json(), {link.id for link in after.links}
    return {
        "document": stored,
        "summary": summary,
        "undo": orjson.dumps(
            [tuple(c) for c in differences.changes(stored, before.as_json())] if before else []
        ).decode(),
        "fields": title_fields(after.title)
        | {
            "tags": " ".join(after.tags),
            "text": after.text,
            "mentions": " ".join(writing.mentions),
        },
        "writing": writing.as_argument(),
        "links": after.links,
        "dropped_links": [
            link.id for link in (before.links if before else ()) if link.id not in kept
        ],
    }


def _as_editor(editor: User, article_id: int, write: Callable[[Article, dict[str, Any]], T]) -> T:
    """Checks rights and writes against one reading of the article, again if that gets outdated."""
    attempts = 0
    while True:
        article = Article.objects.get(article_id, editor)
        article.require_editor(editor)
        try:
            return write(
                article,
                {
                    "actor": editor.id,
                    "id": article.id,
                    "state": article.post.state,
                    "based_on": article.revision,
                },
            )
        except Conflict as conflict:
            attempts += 1
            if conflict.code != "outdated" or attempts == MAX_ATTEMPTS:
                raise


class ArticleManager(Manager[Article]):
    noun = "article"

    def fetch_many(self, article_ids: Iterable[int], viewer: User | None = None) -> list[Article]:
        ids = list(article_ids)
        batches = (
            FETCH(ids=ids[n : n + FETCH_BATCH], viewer=id_of(viewer))
            for n in range(0, len(ids), FETCH_BATCH)
        )
        return [Article.from_row(row) for batch in batches for row in batch]

    def _visible(self, ids: Iterable[int], viewer: User | None) -> list[Article]:
        return [
            article if article.post.is_workshop_open_to(viewer) else article.as_the_public_sees_it()
            for article in self.fetch_many(ids, viewer)
            if article.post.is_visible_to(viewer) and not article.post.deleted
        ]

    def get(self, article_id: int, viewer: User | None = None) -> Article:
        return self.found(next(iter(self._visible([article_id], viewer)), None))

    def in_state(
        self, state: State, viewer: User | None, window: Window = FIRST_PAGE
    ) -> Page[Article]:
        if state is State.PUBLISHED:
            posts = Post.objects.of_kind(Kind.NEWS, viewer, window)
        else:
            posts = Post.objects.waiting(Kind.NEWS, state, signed_in(viewer), window)
        return Page(self._visible((post.id for post in posts), viewer), posts.next)

    def of(self, writer: User, window: Window = FIRST_PAGE) -> Page[Article]:
        ids = self.page_of_ids(keys.user_articles(writer.id), window)
        return Page(self._visible(ids, writer), ids.next)

    def made_from(self, diary: Post) -> Post | None:
        article_id = self.redis.get(keys.converted_to(diary.id))
        return Post.objects.fetch(int(article_id)) if article_id else None

    def start(
        self,
        author: User,
        title: str,
        text: str = "",
        tags: str | Iterable[str] = (),
        *,
        idempotency_key: str = "",
    ) -> Article:
        document = editing.revise(title, tags, text).apply(Document(), 1)
        article_id = START(
            actor=author.id,
            revision=_revision(None, document, "started the draft"),
            once=once(idempotency_key, author.id, "news"),
        )
        return self.get(int(article_id), author)

    def convert(self, user: User, diary_id: int, *, idempotency_key: str = "") -> Article:
        diary = Post.objects.get(diary_id, user)
        if not (diary.is_by(user) or user.is_staff):
            raise Forbidden("Only its author or a moderator can do that.", "not_author")
        if diary.kind is not Kind.DIARY or diary.deleted:
            raise Conflict("Only a text post can become an article.", "not_a_diary")
        document = editing.revise(diary.title, diary.tags, diary.text).apply(Document(), 1)
        article_id = START(
            actor=user.id,
            diary=diary.id,
            revision=_revision(None, document, "wrote the diary"),
            once=once(idempotency_key, user.id, "convert", diary.id),
        )
        return self.get(int(article_id), user)

    def save(
        self,
        editor: User,
        article_id: int,
        edit: editing.Edit,
        version: int | None = None,
        *,
        idempotency_key: str = "",
    ) -> int:
        """Gives the id of what it added. Without a version, the edit is based on the taking of its lock."""
        claim = self.redis.hget(keys.claims(article_id), f"{editor.id} {edit.part}")
        based_on = int(claim) if version is None and claim else version

        def write(article: Article, as_read: dict[str, Any]) -> int:
            try:
                for part in (edit.part, *edit.also_changes):
                    editing.refuse_if_overtaken(article, part, based_on)
            except Conflict:
                # Having been shown the other version, they may save over it.
                self.redis.hdel(keys.claims(article_id), f"{editor.id} {edit.part}")
                raise
            before, after = article.document, edit.apply(article.document, article.revision + 1)
            created = SAVE(
                **as_read,
                part=edit.part,
                revision=None if after == before else _revision(before, after, edit.summary),
                created=edit.created and edit.created(after),
                once=edit.created and once(idempotency_key, editor.id, edit.part, article.id),
            )
            return int(created or 0)

        return _as_editor(editor, article_id, write)

    def submit(self, user: User, article_id: int, force: bool = False) -> Article:
        """`force` goes ahead although someone else holds a lock."""
        return self._leave_draft(user, article_id, State.CANDIDATE, force)

    def discard(self, user: User, article_id: int, force: bool = False) -> Article:
        return self._leave_draft(user, article_id, State.DISCARDED, force)

    def _leave_draft(self, user: User, article_id: int, state: State, force: bool) -> Article:
        article = self.get(article_id, user)
        article.require_keeper(user)
        if state is State.CANDIDATE and not article.document.paragraphs:
            raise Invalid.of(text="An article needs some text before it is submitted.")
        LEAVE_DRAFT(actor=user.id, id=article.id, to=state, force=force)
        return self.fetch_many([article.id], user)[0]

    def set_invited(self, host: User, article_id: int, username: str, invite: bool) -> None:
        article = self.get(article_id, host)
        article.require_keeper(host)
        article.require_editor(host)
        INVITE(actor=host.id, id=article.id, user=User.objects.named(username).id, invite=invite)


class LockManager(Manager[Lock]):
    def take(self, editor: User, article_id: int, part: str) -> Lock:
        def write(article: Article, as_read: dict[str, Any]) -> Lock:
            article.fields_of(part)  # refuses a part that is gone
            return Lock(part, editor.username, LOCK(**as_read, part=part))

        return _as_editor(editor, article_id, write)

    def release(self, user: User, article_id: int, part: str) -> None:
        article = Article.objects.get(article_id, user)
        UNLOCK(actor=user.id, id=article.id, part=part, may_break=article.is_looked_after_by(user))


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

    def revert_all_by(self, spammer: User, moderator_name: str) -> None:
        """In others' articles. It can be repeated, and the history keeps what they wrote."""
        for article_id, _ in list(self.redis.zscan_iter(keys.user_articles(spammer.id))):
            for article in Article.objects.fetch_many([int(article_id)]):
                if not article.post.is_by(spammer):
                    self._revert(article, spammer, moderator_name)

    def _revert(self, article: Article, spammer: User, moderator_name: str) -> None:
        document, before = article.document, article.document.as_json()
        for revision, undo in self._newest_first(article, 2, article.revision):
            after, before = before, differences.patched(before, undo)
            if revision.author == spammer.username:
                around = Document.from_json(before), Document.from_json(after)
                document = reverting.without_revision(document, *around, article.revision + 1)
        writing, summary = stored_writing(document.text), "reverted a spammer's edits"
        REVERT_SPAMMER(
            id=article.id,
            based_on=article.revision,
            spammer={"id": str(spammer.id), "username": spammer.username},
            moderator=moderator_name,
            revision=None
            if document == article.document
            else _as_argument(article.document, document, summary, writing),
            images=list(set(stored_writing(article.document.text).images) - set(writing.images)),
        )
