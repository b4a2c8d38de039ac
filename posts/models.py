from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import repeat
from typing import Any, ClassVar

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User, id_of
from accounts.mutes.models import marks_of, words_shown
from yolonews.core import clock, store
from yolonews.core.caching import Cache, Topic
from yolonews.core.errors import Forbidden, Invalid
from yolonews.core.http.paths import path_to
from yolonews.core.store import ahead, fsck
from yolonews.core.store.manager import Record, as_record, batches, once
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text import links, markup
from yolonews.core.text.words import Words

from . import keys, visibility
from .arrival import Arrival, with_arrival
from .holding import keys as holding_keys
from .holding.screening import Typed, screen
from .items import Item
from .lists.queries import PostLists
from .lists.reader import ReaderState, about_reader
from .sections.models import VERSION_QUESTION, Directory, Section
from .tags.models import Tag
from .validation import checked_content
from .visibility import EVERYONE, WRITERS
from .visibility import State as State


class Kind(StrEnum):
    LINK = "link"
    DIARY = "diary"
    NEWS = "news"
    POLL = "poll"


SUMMARY_LENGTH = 200
STAND_IN_TITLES = {
    "deleted": gettext_noop("[deleted post]"),
    "removed": gettext_noop("[removed post]"),
}
WORKSHOPS = {Kind.NEWS: "article", Kind.POLL: "poll"}  # the routes of their editing pages


@dataclass(frozen=True, kw_only=True)
class Post(Item):
    objects: ClassVar[PostManager]

    kind: Kind
    state: State
    title: str
    path: str
    url: str | None
    domain: str
    tags: tuple[str, ...]
    upvotes: int
    downvotes: int
    comment_count: int
    locked: bool
    version: str
    state_time: float
    reason: str
    new_comments: int = 0
    commented_time: float = 0.0
    modified_time: str = ""  # as stored, for a form to say which version it showed
    language: str = ""
    merged_into: int | None = None
    merged_ids: tuple[int, ...] = ()
    slow_seconds: int = 0
    pin_label: str = ""
    pinned: bool = False
    co_writers: tuple[str, ...] = ()  # of an article, besides its author
    is_by_its_author: bool = False  # the linked page is the submitter's own, as an import said
    publish_time: float = 0  # while it is scheduled
    original: str = ""  # its page on the server where it was written
    marked_title: str = ""  # of a search result, as HTML

    def __hash__(self) -> int:
        return hash((self.id, self.version))

    @classmethod
    def from_record(
        cls, record: Record, uncensored: bool = False, directory: Directory | None = None
    ) -> Post:
        """Anyone who may open its page gets the words, unless it is gone. `uncensored` keeps those too."""
        access, title = visibility.of_post(record), record["title"]
        common = cls.common_fields(record, access, is_shown := uncensored or not access.is_gone)
        section, version = None, record["version"]
        if record.get("section"):
            directory = directory or Section.objects.directory()
            section, version = directory.get(record["section"]), f"{version} {directory.version}"
        if not is_shown:
            word = "deleted" if common["deleted_by_author"] else "removed"
            title = STAND_IN_TITLES[word]
            record = record | {
                "slug": word,
                "url": "",
                "domain": "",
                "tags": "",
            }
        return cls(
            **common,
            kind=Kind(record["kind"]),
            state=State(record["state"]),
            title=title,
            path=path_to("post", common["id"], record["slug"]),
            url=record["url"] or None,
            domain=record["domain"],
            tags=tuple(record["tags"].split()),
            upvotes=int(record["upvotes"]) - int(record.get("uncounted", 0)),
            downvotes=int(record["downvotes"]),
            comment_count=int(record["commentCount"]) + int(record.get("mergedComments", 0)),
            locked=record.get("locked") == "1",
            version=version,
            section=section,
            publish_time=0 if "publishedTime" in record else float(record.get("publishAt", 0)),
            state_time=float(record.get("stateTime") or record["createdTime"]),
            writer_ids=tuple(map(int, record.get("writers", "").split())),
            reason=record.get("reason", ""),
            commented_time=float(record.get("commentedTime", 0)),
            modified_time=record.get("modifiedTime", ""),
            merged_into=int(record["mergedInto"]) if record.get("mergedInto") else None,
            merged_ids=tuple(map(int, record.get("merged", "").split())),
            slow_seconds=int(record.get("slowSeconds", 0)),
            pinned=record.get("pinned") == "1",
            is_by_its_author="byAuthor" in record,
            original=record.get("federatedUrl") or record.get("federatedId", "")
            if "@" in (common["author"] or "")
            else "",
            pin_label=record.get("pinLabel", ""),
            language=record["language"],
            co_writers=tuple(record.get("creditedNames", "").split()) if common["author"] else (),
        )

    @property
    def shown_title(self) -> str:
        return _(self.title) if self.is_stub else self.title

    @property
    def public_title(self) -> str:
        """For what all readers share, such as a list of comments."""
        return self.shown_title if self.is_shown or self.is_stub else _("[held post]")

    @cached_property
    def summary(self) -> str:
        """The start of its text, without markup."""
        return markup.summary(self.html, SUMMARY_LENGTH)

    @property
    def archive_url(self) -> str:
        """The Wayback Machine leads to its copy that is nearest to this time."""
        return f"https://web.archive.org/web/{clock.as_datetime(self.time):%Y%m%d%H%M%S}/{self.url}"

    @property
    def is_published(self) -> bool:
        return self.state is State.PUBLISHED

    @cached_property
    def is_listed(self) -> bool:
        return self.is_shown and not self.merged_into

    @cached_property
    def is_on_front(self) -> bool:
        """Whether the whole site's orders have it."""
        return self.is_listed and self.is_public and (self.section is None or self.section.on_front)

    @property
    def section_name(self) -> str | None:
        return self.section.name if self.section else None

    @property
    def publish_at(self) -> datetime | None:
        return clock.as_datetime(self.publish_time) if self.publish_time else None

    @property
    def is_archived(self) -> bool:
        return bool(self.section and self.section.archived)

    @property
    def is_in_edit_window(self) -> bool:
        return bool(self.publish_time) or super().is_in_edit_window

    @property
    def has_shown_thread(self) -> bool:
        return self.access.thread is EVERYONE

    @property
    def main_id(self) -> int:
        """Of the post on whose page it is. A duplicate whose thread is hidden has its own page again."""
        return self.merged_into if self.merged_into and self.has_shown_thread else self.id

    @property
    def takes_votes(self) -> bool:
        return self.is_listed and not self.is_archived

    @property
    def takes_comments(self) -> bool:
        return self.is_shown and not (self.locked or self.is_archived)

    def is_visible_to(self, viewer: User | None) -> bool:
        """If only as a stub."""
        return visibility.includes(self.access.page, viewer, self)

    def shows_thread_to(self, viewer: User | None) -> bool:
        return visibility.includes(self.access.thread, viewer, self)

    def is_kept_for(self, user: User) -> bool:
        """Whether it is an article that its author deleted, and this user also wrote in."""
        is_co_writer = user.id in self.writer_ids and not self.is_by(user)
        return self.deleted_by_author and not self.removed and is_co_writer

    @property
    def authors(self) -> tuple[str, ...]:
        return (self.author, *self.co_writers) if self.author else ()

    def require_workshop_access(self, viewer: User | None) -> None:
        if not self.is_workshop_open_to(viewer):
            raise Forbidden(_("That is for staff, and those who wrote the article."))

    def is_workshop_open_to(self, viewer: User | None) -> bool:
        """Who sees it unpublished; after publication, they alone still see its history and board."""
        return visibility.includes(self.access.page or WRITERS, viewer, self)

    @property
    def has_workshop(self) -> bool:
        """Such a post is edited, and waits for publication, on a page of its own."""
        return self.kind in WORKSHOPS

    @property
    def workshop_path(self) -> str:
        return path_to(WORKSHOPS[self.kind], self.id)

    def is_editable_by(self, user: User | None) -> bool:
        return not self.has_workshop and super().is_editable_by(user)

    def require_edit_rights(self, user: User) -> None:
        if self.has_workshop:
            raise Forbidden(
                _("This is edited at %(path)s; once it is accepted, by staff only.")
                % {"path": self.workshop_path},
                "reviewed",
            )
        super().require_edit_rights(user)

    @cached_property
    def mute_marks(self) -> frozenset[str]:
        return marks_of(self.author or "", self.domain, self.tags) | {
            f"post:{self.id}",
            *["bots:all"] * self.is_bot,
            *([f"section:{self.section.id}"] if self.section else ()),
        }

    @cached_property
    def words(self) -> Words:
        return words_shown(f"{self.title}\n{self.text}")


SUBMIT = Script("posts/submit", changes=[Topic.POSTS])
EDIT = Script("posts/edit", changes=[Topic.POSTS])
DELETE = Script("posts/delete", changes=[Topic.POSTS])
RELINK = Script("posts/relink", changes=[Topic.POSTS])
RERANK = Script("posts/rerank", changes=[Topic.SCORES])
PUBLISH_DUE = Script("posts/publish_due", changes=[Topic.POSTS])
LOAD = Script("posts/load", changes=[Topic.POSTS])
fsck.register("posts/fsck")
fsck.register("posts/holding/fsck")
# First, since the other checks would contradict each other over an id that is used twice.
fsck.register("posts/fsck_torn_writes", stage="first")
RERANK_BATCH_SIZE = 125
RELINK_BATCH_SIZE = 500
FURTHEST_SCHEDULE = 366 * clock.DAY

_posts: Cache[Post] = Cache(megabytes=16)


def _from_fields(fields: list[str], directory: Directory) -> Post:
    record = as_record(fields)
    post_id, version = int(record["id"]), (record["version"], directory.version)
    size = 1000 + 2 * len(record.get("text", ""))
    return _posts.get(post_id, version) or _posts.put(
        post_id, Post.from_record(record, directory=directory), size, version
    )


def about_records(_reader_id: object, ids: Sequence[int]) -> list[store.Command]:
    commands: list[store.Command] = [("HGETALL", key) for key in keys.post.for_each(ids)]
    return [*commands, VERSION_QUESTION] if commands else []


def post_questions(post_id: int) -> tuple[ahead.Question, ...]:
    return (about_records, [post_id]), (about_reader, [post_id])


def _from_replies(
    ids: list[int], viewer: User | None, records: list[Any], of_reader: list[Any]
) -> list[Post]:
    directory = Section.objects.at_version(records[-1])
    posts = [_from_fields(fields, directory) if fields else None for fields in records[:-1]]
    return list(filter(None, ReaderState.from_replies(viewer, ids, of_reader).marked(ids, posts)))


def _timing(publish_at: datetime | None) -> dict[str, str]:
    if publish_at is None:
        return {}
    if not clock.now() < publish_at.timestamp() <= clock.now() + FURTHEST_SCHEDULE:
        raise Invalid.of(publish_at=_("Choose a time within the coming year."))
    return {"publishAt": f"{publish_at.timestamp():.4f}"}


def _screened(content: dict[str, Any], author: User, earlier: Post | None = None) -> dict[str, Any]:
    """Adds what the rules for tags and against spam make of it."""
    fields, writing = content["fields"], content["writing"] or {}
    if "tags" in fields:
        fields["tags"] = " ".join(
            Tag.objects.allowed(fields["tags"].split(), author, earlier.tags if earlier else ())
        )
    typed = Typed(f"{fields.get('title', '')}\n{fields.get('tags', '')}", writing.get("text", ""))
    addresses = [*filter(None, [fields.get("url")]), *writing.pop("links", ())]
    before = (
        Typed(f"{earlier.title} {earlier.url} {' '.join(earlier.tags)}", earlier.text)
        if earlier
        else Typed()
    )
    return content | {"screen": screen(author, typed, addresses, earlier=before)}


class PostManager(PostLists[Post]):
    noun = "post"

    def fetch_many(self, post_ids: Iterable[int], viewer: User | None = None) -> list[Post]:
        """Without checking who may see them. For an id that a reader gave, use `get`."""
        ids = list(post_ids)
        replies = store.grouped(about_records(None, ids), about_reader(id_of(viewer), ids))
        return _from_replies(ids, viewer, *replies) if ids else []

    def at_versions(self, ids: Sequence[int], versions: list[str | None]) -> list[Post | None]:
        both: Iterable[Any] = zip(versions, repeat(versions and (versions[-1] or "")), strict=False)
        posts = _posts.get_many(ids, both)
        if unknown := [post_id for post_id, post in zip(ids, posts, strict=True) if post is None]:
            fetched = {post.id: post for post in self.fetch_many(unknown)}
            posts = [post or fetched.get(post_id) for post_id, post in zip(ids, posts, strict=True)]
        return posts

    def fetch(self, post_id: int, viewer: User | None = None) -> Post | None:
        replies = ahead.ask(id_of(viewer), *post_questions(post_id))
        return next(iter(_from_replies([post_id], viewer, *replies)), None)

    def get(self, post_id: int, viewer: User | None = None, *, any_state: bool = False) -> Post:
        """An article or a poll that is still in its workshop is found only with `any_state`."""
        post = self.fetch(post_id, viewer)
        is_found = post and post.is_visible_to(viewer)
        if post and post.has_workshop and not any_state:
            is_found = is_found and post.access.page is EVERYONE
        return self.found(post if is_found else None)

    def stored_urls(self, post_ids: Iterable[int]) -> list[str]:
        pipeline = self.pipeline()
        for post_id in post_ids:
            pipeline.hget(keys.post(post_id), "url")
        return [url or "" for url in pipeline.execute()]

    def refile_links(self) -> None:
        """After a change to `links.canonical`. It can be repeated."""
        for ids in batches(range(1, self.last_item_id() + 1), RELINK_BATCH_SIZE):
            posts = [
                {"id": post_id, "url": url, "canonical": links.canonical(url)}
                for post_id, url in zip(ids, self.stored_urls(ids), strict=True)
                if url
            ]
            RELINK(posts=posts)

    def count(self) -> int:
        return int(self.redis.zcard(keys.latest()))

    def paths(self, start: int, count: int) -> list[tuple[str, float]]:
        """Of listed posts, oldest first, each with the time of its last change or comment."""
        pipeline = self.pipeline()
        for post_id in self.redis.zrange(keys.latest(), start, start + count - 1):
            pipeline.hmget(
                keys.post(post_id), "id", "slug", "modifiedTime", "commentedTime", "section"
            )
        rows, directory = pipeline.execute(), Section.objects.directory()
        return [
            (path_to("post", int(post_id), slug), max(float(modified), float(commented or 0)))
            for post_id, slug, modified, commented, section in rows
            if visibility.admits(directory.get(section), None)
        ]

    def waiting_of(self, author: User, viewer: User) -> list[Post]:
        """Those that are held or scheduled."""
        unlisted = keys.user_unlisted(author.id)
        queues = (keys.scheduled(), holding_keys.held_items())
        scheduled, held = store.pipelined(*(("ZINTER", 2, queue, unlisted) for queue in queues))
        ids = [*scheduled[:100], *held[-50:]]
        return [post for post in self.fetch_many(map(int, ids)) if post.is_visible_to(viewer)]

    def seconds_to_wait(self, author: User) -> int:
        """Before they may submit again."""
        is_limited = settings.SUBMIT_INTERVAL and not author.is_staff
        left = self.redis.ttl(keys.submitted_recently(author.id)) if is_limited else 0
        return max(int(left), 0)

    def last_item_id(self) -> int:
        return int(self.redis.get(keys.last_item_id()) or 0)

    def submit(
        self,
        author: User,
        title: str,
        url: str = "",
        text: str = "",
        tags: str | Iterable[str] = (),
        *,
        language: str = "",
        section: str = "",
        publish_at: datetime | None = None,
        idempotency_key: str = "",
        arrival: Arrival | None = None,
    ) -> Post:
        content = checked_content(
            title, url, text, tags, language=language or author.locale.language
        )
        content["fields"] |= _timing(publish_at)
        if chosen := Section.objects.chosen(section, author):
            content["fields"]["section"] = str(chosen.id)
        post_id = SUBMIT(
            actor=author.id,
            **with_arrival(_screened(content, author), arrival),
            once=once(idempotency_key, author.id, "post"),
        )
        return self.get(int(post_id), author)

    def edit(
        self,
        author: User,
        post_id: int,
        publish_at: datetime | None = None,
        arrival: Arrival | None = None,
        **changes: Any,
    ) -> Post:
        """Changes any of `title`, `url`, `text`, `tags` and `language`."""
        post = self.get(post_id, author)
        if not arrival:  # its own server has its own time limit
            post.require_edit_rights(author)
        content = checked_content(**changes, earlier_url=post.url, earlier_text=post.text)
        content["fields"] |= _timing(publish_at)
        EDIT(
            actor=author.id,
            as_staff=post.is_moderated_by(author),
            id=post.id,
            **with_arrival(_screened(content, author, post), arrival),
        )
        markup.forget(post.text, post.mentions)
        return self.get(post.id, author)

    def delete(self, author: User, post_id: int) -> None:
        post = self.get(post_id, author, any_state=True)
        post.require_author(author)
        DELETE(actor=author.id, id=post.id)
        markup.forget(post.text, post.mentions)

    def publish_due(self) -> None:
        if self.redis.zcount(
            keys.scheduled(), "-inf", clock.now()
        ):  # a write would outdate cached pages
            while PUBLISH_DUE(count=10):
                pass

    def reserve_ids(self, count: int) -> range:
        last = self.redis.incrby(keys.last_item_id(), count)
        return range(last - count + 1, last + 1)

    def load(self, posts: Iterable[dict[str, Any]]) -> list[Any]:
        """Many posts at once, from trusted arguments of `load.lua`."""
        return LOAD.in_batches(posts)

    def rerank(self) -> None:
        more = RERANK(start=True, count=RERANK_BATCH_SIZE)
        while more:
            more = RERANK(count=RERANK_BATCH_SIZE)

    def waiting(
        self, kind: Kind, state: State, viewer: User, window: Window = FIRST_PAGE
    ) -> Page[Post]:
        """The drafts or candidates that the viewer may see, newest first."""
        ids = self.page_of_ids(keys.queue(kind, state), window)
        return Page([post for post in self.fetch_many(ids) if post.is_visible_to(viewer)], ids.next)


Post.objects = PostManager()
