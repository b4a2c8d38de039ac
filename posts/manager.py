from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from accounts.models import User, id_of
from yolonews.core import links, markup, store
from yolonews.core.manager import Manager, as_record, batches, once
from yolonews.core.memo import Memo
from yolonews.core.paging import FIRST_PAGE, Batch, Page, Window, fill_page
from yolonews.core.scripts import Script

from . import keys
from .listings.models import Listing
from .marks.models import Marks
from .models import Kind, Post, State
from .search.models import Search
from .validation import checked_content
from .votes import keys as vote_keys

SUBMIT = Script("posts/submit")
EDIT = Script("posts/edit")
DELETE = Script("posts/delete")
READ_LIST = Script("posts/read_list")
RELINK = Script("posts/relink")
RERANK = Script("posts/rerank")
RERANK_BATCH_SIZE = 125
RELINK_BATCH_SIZE = 500

_posts: Memo[Post] = Memo(megabytes=16)


def _from_fields(fields: list[str]) -> Post:
    record = as_record(fields)
    key = (int(record["id"]), record["version"])
    return _posts.get(key) or _posts.put(
        key, Post.from_record(record), 1000 + 2 * len(record.get("text", ""))
    )


class PostManager(Manager[Post]):
    noun = "post"

    def fetch_many(self, post_ids: Iterable[int], viewer: User | None = None) -> list[Post]:
        """Whatever their state. What a reader asks for by id goes through `get`."""
        ids = list(post_ids)
        records, marks = store.grouped(
            [("HGETALL", key) for key in keys.post.for_each(ids)],
            Marks.objects.questions(viewer, ids),
        )
        posts = [_from_fields(fields) if fields else None for fields in records]
        return list(filter(None, Marks.objects.apply(posts, *marks)))

    def recall(self, ids: Sequence[int]) -> list[Post | None]:
        """For posts that this process has likely seen, so that their versions are enough to read."""
        return self.at_versions(ids, store.pipelined(*self.version_questions(ids)))

    def version_questions(self, ids: Sequence[int]) -> list[store.Command]:
        return [("HGET", key, "version") for key in keys.post.for_each(ids)]

    def at_versions(self, ids: Sequence[int], versions: list[str | None]) -> list[Post | None]:
        posts = list(map(_posts.get, zip(ids, versions, strict=True)))
        if unknown := [post_id for post_id, post in zip(ids, posts, strict=True) if post is None]:
            fetched = {post.id: post for post in self.fetch_many(unknown)}
            posts = [post or fetched.get(post_id) for post_id, post in zip(ids, posts, strict=True)]
        return posts

    def fetch(self, post_id: int, viewer: User | None = None) -> Post | None:
        return next(iter(self.fetch_many([post_id], viewer)), None)

    def get(self, post_id: int, viewer: User | None = None, *, any_state: bool = False) -> Post:
        post = self.fetch(post_id, viewer)
        return self.found(
            post if post and post.is_visible_to(viewer if any_state else None) else None
        )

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
            pipeline.hmget(keys.post(post_id), "id", "slug", "modifiedTime", "commentedTime")
        return [
            (f"/posts/{post_id}/{slug}", max(float(modified), float(commented or 0)))
            for post_id, slug, modified, commented in pipeline.execute()
        ]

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
        idempotency_key: str = "",
    ) -> Post:
        content = checked_content(title, url, text, tags)
        post_id = SUBMIT(actor=author.id, **content, once=once(idempotency_key, author.id, "post"))
        return self.get(int(post_id), author)

    def edit(self, author: User, post_id: int, **changes: Any) -> Post:
        """Changes any of `title`, `url`, `text` and `tags`."""
        post = self.get(post_id, author)
        post.require_editor(author)
        content = checked_content(**changes, earlier=post)
        EDIT(actor=author.id, as_staff=author.is_staff, id=post.id, **content)
        markup.forget(post.text, post.mentions)
        return self.get(post.id, author)

    def delete(self, author: User, post_id: int) -> None:
        post = self.get(post_id, author, any_state=True)
        post.require_author(author)
        DELETE(actor=author.id, id=post.id)
        markup.forget(post.text, post.mentions)

    def reserve_ids(self, count: int) -> range:
        last = self.redis.incrby(keys.last_item_id(), count)
        return range(last - count + 1, last + 1)

    def load(self, posts: Iterable[dict[str, Any]]) -> list[Any]:
        """Many posts at once, from trusted arguments of `submit.lua`."""
        post_ids = SUBMIT.many({**post, "quiet": True} for post in posts)
        Search.objects.index(post_ids)
        return post_ids

    def rerank(self) -> None:
        more = RERANK(start=True, count=RERANK_BATCH_SIZE)
        while more:
            more = RERANK(count=RERANK_BATCH_SIZE)

    def top(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[Post]:
        return fill_page(partial(Listing.objects.read_top, viewer), window)

    def latest(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[Post]:
        return self.read_page(READ_LIST, viewer, window, key=keys.latest(), muting=True)

    def tagged(
        self, tag: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[Post]:
        return self.read_page(
            READ_LIST, viewer, window, key=keys.tag_posts(tag.lower()), muting=True
        )

    def from_domain(
        self, domain: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[Post]:
        key = keys.domain_posts(domain.lower().removeprefix("www."))
        return self.read_page(READ_LIST, viewer, window, key=key, muting=True)

    def with_link(self, url: str, viewer: User | None = None) -> Page[Post]:
        return self.read_page(
            READ_LIST, viewer, FIRST_PAGE, key=keys.link_posts(links.canonical(url))
        )

    def by(
        self, author: User, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[Post]:
        # Going to someone's profile is asking to see their posts, muted or not.
        return self.read_page(READ_LIST, viewer, window, key=keys.user_posts(author.id))

    def upvoted(self, voter: User, window: Window = FIRST_PAGE) -> Page[Post]:
        return self.read_page(READ_LIST, voter, window, key=vote_keys.upvoted(voter.id))

    def downvoted(self, voter: User, window: Window = FIRST_PAGE) -> Page[Post]:
        return self.read_page(READ_LIST, voter, window, key=vote_keys.downvoted(voter.id))

    def of_kind(
        self, kind: Kind, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> Page[Post]:
        return self.read_page(READ_LIST, viewer, window, key=keys.kind_posts(kind), muting=True)

    def waiting(
        self, kind: Kind, state: State, viewer: User, window: Window = FIRST_PAGE
    ) -> Page[Post]:
        """The drafts or candidates that the viewer may see, newest first."""
        ids = self.page_of_ids(keys.queue(kind, state), window)
        return Page([post for post in self.fetch_many(ids) if post.is_visible_to(viewer)], ids.next)

    def popular_tags(self, count: int) -> list[tuple[str, int]]:
        found = self.redis.zrevrange(keys.tag_counts(), 0, count - 1, withscores=True)
        return [(tag, int(posts)) for tag, posts in found]

    def read_page(
        self, script: Script, viewer: User | None, window: Window, **args: Any
    ) -> Page[Post]:
        """Runs a script that answers with `describe_list`."""

        def read(cursor: str | None, count: int) -> Batch[Post]:
            return self.as_batch(
                script(viewer=id_of(viewer), cursor=cursor, count=count, **args), viewer
            )

        return fill_page(read, window)

    def as_batch(self, described: dict[str, Any], viewer: User | None) -> Batch[Post]:
        entries = described["ids"], described["cursors"], described["more"]
        return Listing.objects.read(viewer, *entries, muting="muting" in described)
