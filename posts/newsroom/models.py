from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, ClassVar, TypeVar

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from markupsafe import Markup

from accounts.http.access import signed_in
from accounts.models import Role, User, id_of
from accounts.writing import clean_writing
from yolonews.core import clock
from yolonews.core import keys as core_keys
from yolonews.core.caching import Topic
from yolonews.core.errors import Conflict, Forbidden, Invalid, NotFound
from yolonews.core.http.forms import edit_conflict
from yolonews.core.store import ahead, fsck
from yolonews.core.store.manager import Manager, Record, once
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.banned_domains import refuse_banned
from yolonews.core.text.validation import validated
from yolonews.core.text.writing import Writing

from ..links.models import Link
from ..models import Kind, Post, State
from ..tags.models import Tag
from ..validation import title_fields
from . import differences, editing, keys
from .document import HEADING, NEW_LINK, NEW_PARAGRAPH, WHOLE, Document, Paragraph


@dataclass(frozen=True)
class Lock:
    objects: ClassVar[LockManager]

    part: str
    holder: str
    ends: float

    @property
    def expires_at(self) -> datetime:
        return clock.as_datetime(self.ends)


@dataclass(frozen=True)
class Article:
    objects: ClassVar[ArticleManager]

    post: Post
    document: Document
    revision: int
    links: tuple[Link, ...]  # the document's, with their hits
    writers: tuple[str, ...]
    diary_id: int | None
    invited: tuple[str, ...]
    locks: tuple[Lock, ...]
    votes_for: tuple[str, ...]
    votes_against: tuple[str, ...]
    urgent: bool

    @classmethod
    def from_row(cls, row: Record) -> Article:
        document = Document.from_json(row["document"])
        post = replace(Post.from_record(row["record"]), my_vote=row["my_vote"])
        return cls(
            post=post,
            document=document,
            revision=row["revision"],
            links=tuple(
                replace(link, hits=hits)
                for link, hits in zip(document.links, row["hits"], strict=True)
            ),
            writers=post.authors if post.is_published else tuple(row["writers"]),
            diary_id=row.get("diary_id"),
            invited=tuple(sorted(row["invited"])),
            locks=tuple(Lock(lock["part"], lock["holder"], lock["ends"]) for lock in row["locks"]),
            votes_for=tuple(sorted(row["votes_for"])),
            votes_against=tuple(sorted(row["votes_against"])),
            urgent=row["urgent"],
        )

    def as_the_public_sees_it(self) -> Article:
        return replace(self, invited=(), locks=(), votes_for=(), votes_against=())

    @property
    def id(self) -> int:
        return self.post.id

    @property
    def path(self) -> str:
        return self.post.workshop_path

    @property
    def size(self) -> int:
        return self.post.size + len(self.post.text)  # the API gives its paragraphs too

    @property
    def channel(self) -> str:
        return f"news/{self.id}"

    @property
    def is_draft(self) -> bool:
        return self.post.state is State.DRAFT

    @property
    def tally(self) -> int:
        return len(self.votes_for) - len(self.votes_against)

    def paragraph(self, paragraph_id: int) -> Paragraph:
        if (position := self.document.position_of(paragraph_id)) is None:
            raise NotFound(_("This article has no such paragraph; someone may have removed it."))
        return self.document.paragraphs[position]

    def link(self, link_id: int) -> Link:
        for link in self.links:
            if link.id == link_id:
                return link
        raise NotFound(_("This article has no such link; someone may have removed it."))

    def fields_of(self, part: str) -> tuple[dict[str, str], int]:
        """What a form for this part holds now, and its version."""
        if part == WHOLE:
            return {"text": self.document.text}, self.document.text_version
        if part == HEADING:
            return {
                "title": self.document.title,
                "tags": " ".join(self.document.tags),
                "language": self.post.language,
            }, self.document.title_version
        if part in (NEW_PARAGRAPH, NEW_LINK):
            return {}, 0
        if part.startswith("p/"):
            paragraph = self.paragraph(int(part[2:]))
            return {"text": paragraph.text}, paragraph.version
        link = self.link(int(part[2:]))
        return {"title": link.title, "url": link.url, "lang": link.lang}, link.version

    def refuse_if_overtaken(self, part: str, based_on: int | None) -> None:
        current, version = self.fields_of(part)
        if based_on is not None and version > based_on:
            raise edit_conflict(current=current, version=version)

    def paragraph_html(self, paragraph: Paragraph) -> Markup:
        """With the link definitions that it refers to, which may be in other paragraphs."""
        used = (
            line for label, line in self.document.definitions if label in paragraph.text.casefold()
        )
        text = "\n\n".join([paragraph.text, *used])
        return markup.with_own_footnotes(
            markup.render(text, self.post.mentions), f"p{paragraph.id}"
        )

    def lock_on(self, part: str) -> Lock | None:
        return next((lock for lock in self.locks if lock.part == part), None)

    def is_looked_after_by(self, user: User) -> bool:
        """Such a user submits and discards it, invites people, and breaks locks."""
        return user.may_moderate() or (
            self.is_draft and (self.post.is_by(user) or user.has_role(Role.EDITOR))
        )

    def is_editable_by(self, user: User) -> bool:
        if not self.is_draft:
            return user.may_moderate() and self.post.state in (
                State.CANDIDATE,
                State.PUBLISHED,
            )
        return (
            self.is_looked_after_by(user)
            or user.username in self.invited
            or user.karma >= int(settings.DRAFT_KARMA)
        )

    def require_editor(self, user: User) -> None:
        if self.is_editable_by(user):
            return
        if self.is_draft:
            raise Forbidden(
                _("Editing a draft takes %(karma)s karma, or its author's invitation.")
                % {"karma": settings.DRAFT_KARMA},
                "not_enough_karma",
            )
        if self.post.state in (State.REFUSED, State.DISCARDED):
            raise Forbidden(
                _("This article has been refused.")
                if self.post.state is State.REFUSED
                else _("This article has been discarded."),
                "not_a_draft",
            )
        raise Forbidden(_("Once an article is submitted, only staff edit it."), "not_a_draft")

    def require_keeper(self, user: User) -> None:
        if not (self.post.is_by(user) or user.has_role(Role.EDITOR)):
            raise Forbidden(_("Only its author, editors and staff can do that."), "not_author")


START = Script("posts/newsroom/start")
SAVE = Script("posts/newsroom/save", changes=[Topic.POSTS])
LOCK = Script("posts/newsroom/lock")
UNLOCK = Script("posts/newsroom/unlock")
LEAVE_DRAFT = Script("posts/newsroom/leave_draft")
INVITE = Script("posts/newsroom/invite")
FETCH = Script("posts/newsroom/fetch")
fsck.register("posts/newsroom/fsck")

T = TypeVar("T")

# A save is retried if another got in first. Each round has one winner, so this many can save at once.
MAX_ATTEMPTS = 60
# An article can be long, and a script must stay short.
FETCH_BATCH = 5


def _with_allowed_tags(document: Document, writer: User, earlier: Sequence[str] = ()) -> Document:
    return replace(document, tags=tuple(Tag.objects.allowed(document.tags, writer, earlier)))


def _revision(before: Document | None, after: Document, summary: str) -> dict[str, Any]:
    writing = validated(
        "text", clean_writing, after.text, _("article"), settings.MAX_TEXT_LENGTH, False
    )
    earlier = before or Document()
    writing.refuse_banned_links("text", earlier.text)
    refuse_banned("url", {link.url for link in after.links} - {link.url for link in earlier.links})
    return revision_argument(before, after, summary, writing)


def revision_argument(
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
            if article.post.is_visible_to(viewer) and not article.post.is_gone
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

    def kept_for(self, writer: User) -> list[Article]:
        """Those of their latest articles that the author has deleted."""
        posts = Post.objects.fetch_many(self.page_of_ids(keys.user_articles(writer.id), FIRST_PAGE))
        return self.fetch_many(
            post.id for post in posts if post.is_kept_for(writer) and post.is_visible_to(writer)
        )

    def made_from(self, diary: Post) -> Post | None:
        [article_id] = ahead.read(("GET", keys.converted_to(diary.id)))
        post = Post.objects.fetch(int(article_id)) if article_id else None
        return post if post and post.state is not State.DISCARDED else None

    def start(
        self,
        author: User,
        title: str,
        text: str = "",
        tags: str | Iterable[str] = (),
        *,
        language: str = "",
        idempotency_key: str = "",
    ) -> Article:
        edit = editing.revise(title, tags, text, language or author.locale.language)
        document = _with_allowed_tags(edit.apply(Document(), 1), author)
        article_id = START(
            language=edit.language,
            actor=author.id,
            revision=_revision(None, document, gettext_noop("started the draft")),
            once=once(idempotency_key, author.id, "news"),
        )
        return self.get(int(article_id), author)

    def convert(self, user: User, diary_id: int, *, idempotency_key: str = "") -> Article:
        diary = Post.objects.get(diary_id, user)
        if not (diary.is_by(user) or user.may_moderate()):
            raise Forbidden(_("Only its author or a moderator can do that."), "not_author")
        document = editing.revise(diary.title, diary.tags, diary.text).apply(Document(), 1)
        article_id = START(
            actor=user.id,
            diary=diary.id,
            language=diary.language,
            revision=_revision(None, document, gettext_noop("wrote the diary")),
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
        request = once(idempotency_key, editor.id, edit.part, article_id)
        # Before looking for conflicts, or a repeated save would conflict with itself.
        if request and (earlier := self.redis.get(core_keys.idempotency(request))):
            return int(earlier)
        claim = self.redis.hget(keys.claims(article_id), f"{editor.id} {edit.part}")
        based_on = int(claim) if version is None and claim else version

        def write(article: Article, as_read: dict[str, Any]) -> int:
            try:
                for part in (edit.part, *edit.also_changes):
                    article.refuse_if_overtaken(part, based_on)
            except Conflict:
                # Having been shown the other version, they may save over it.
                self.redis.hdel(keys.claims(article_id), f"{editor.id} {edit.part}")
                raise
            before, after = article.document, edit.apply(article.document, article.revision + 1)
            if after.tags != before.tags:
                after = _with_allowed_tags(after, editor, before.tags)
            created = SAVE(
                **as_read,
                part=edit.part,
                language=edit.language,
                revision=None if after == before else _revision(before, after, edit.summary),
                created=edit.created and edit.created(after),
                once=request,
            )
            return int(created or 0)

        return _as_editor(editor, article_id, write)

    def submit(self, user: User, article_id: int, force: bool = False, seen: str = "") -> Article:
        """`force` goes ahead although someone is editing. `seen` is the `modified_time` that was read."""
        return self._leave_draft(user, article_id, State.CANDIDATE, force, seen)

    def discard(self, user: User, article_id: int, force: bool = False, seen: str = "") -> Article:
        return self._leave_draft(user, article_id, State.DISCARDED, force, seen)

    def _leave_draft(
        self, user: User, article_id: int, state: State, force: bool, seen: str
    ) -> Article:
        article = self.get(article_id, user)
        article.require_keeper(user)
        if state is State.CANDIDATE and not article.document.paragraphs:
            raise Invalid.of(text=_("An article needs some text before it is submitted."))
        LEAVE_DRAFT(actor=user.id, id=article.id, to=state, force=force, seen=seen or None)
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


Lock.objects = LockManager()
Article.objects = ArticleManager()
