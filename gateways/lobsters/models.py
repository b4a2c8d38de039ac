from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import ClassVar

from accounts.models import User
from posts import keys
from posts.comments.models import Comment
from posts.comments.threads import Thread
from posts.items import Item
from posts.models import Post
from posts.tags.models import Tag
from yolonews.core.http import number_in
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import Page, Window, every_item, what_fits
from yolonews.core.wording import refusal

PAGE_SIZE = 25
# Page N takes a walk through those before it.
MAX_PAGES = 40
MAX_TAGS_OF_A_CATEGORY = 60
MAX_COMMENTS = 5000
COMMENTS_AT_ONCE = 500
DAYS_IN = {"h": 1 / 24, "d": 1, "w": 7, "m": 30, "y": 365}
PERIODS_IN_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}

Lister = Callable[[User | None, Window], Page[Post]]


class Lobsters:
    objects: ClassVar[LobstersManager]


def short_id(item: Item) -> str:
    """Lobsters' own have at most six characters, so an id of this site's is padded to more."""
    return item.short_id or f"{item.id:07d}"


def period_of(length: str) -> str:
    """The shortest of Best's that holds one such as `2w`."""
    days = number_in(length[:-1]) * DAYS_IN.get(length[-1:], 0) or DAYS_IN["w"]
    return next((name for name, most in PERIODS_IN_DAYS.items() if days <= most), "all")


class LobstersManager(Manager[Lobsters]):
    def _id(self, kind: str, short: str) -> int:
        found = self.redis.hmget(keys.short_ids(kind), short, short.lower())
        return int(found[0] or found[1] or number_in(short))

    def story(self, short: str) -> Post:
        return Post.objects.get(self._id("post", short))

    def comment(self, short: str) -> Comment:
        return Comment.objects.get(self._id("comment", short))

    def user(self, name: str) -> User:
        user = User.objects.find(name) or User.objects.formerly_named(name)
        return User.objects.found(user if user and not user.application else None)

    def tags_in(self, categories: str) -> list[str]:
        wanted = categories.lower().split(",")
        names = [tag.tag for tag in Tag.objects.listed().values() if tag.category.lower() in wanted]
        if not names:
            raise refusal("no_such_item")
        return names[:MAX_TAGS_OF_A_CATEGORY]

    def comments_on(self, post: Post) -> list[Comment]:
        """In the thread's order, as far as one page has room. This JSON has no next page."""

        def read(window: Window) -> Page[Comment]:
            branch = Thread.objects.read(post, None, window._replace(limit=COMMENTS_AT_ONCE)).branch
            return Page(branch.comments, branch.next)

        return list(what_fits(islice(every_item(read), MAX_COMMENTS)))

    def page(self, lister: Lister, viewer: User | None, number: int) -> list[Post]:
        if number <= 1:
            return list(lister(viewer, Window(limit=PAGE_SIZE)))
        start = (number - 1) * PAGE_SIZE
        posts = every_item(partial(lister, viewer)) if number <= MAX_PAGES else ()
        return list(islice(posts, start, start + PAGE_SIZE))


Lobsters.objects = LobstersManager()
