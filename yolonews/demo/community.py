"""A made-up community, written through the same scripts as a real one."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import inf
from random import Random
from typing import Any, NamedTuple, Self, TypeVar

from django.contrib.auth.hashers import make_password
from rich.progress import track

from accounts.follows.models import Follow
from accounts.karma.models import Karma
from accounts.models import Role, User
from moderation.stats.models import Statistics
from posts.comments.archive import seal_quiet_threads
from posts.comments.models import Comment
from posts.models import Post
from posts.validation import title_fields, url_fields
from posts.votes.models import Vote
from yolonews.core import clock
from yolonews.core.background import events
from yolonews.core.text.writing import Writing

from .words import Words

T = TypeVar("T")
Arguments = Iterator[dict[str, Any]]

ABOUT = "A made-up member of the demo community."
ROLES = {1: Role.MODERATOR, 2: Role.MODERATOR, 3: Role.EDITOR}
POSTS_A_DAY = 40
LONGEST_HISTORY = 3000 * clock.DAY
FIRST_PAGE_SPAN = clock.DAY  # generated posts are older
DELETED_SHARE = 0.005
# People read a small one, so its longest threads are those that are written out.
POSTS_OF_A_SMALL_DEMO = 1000


class Made(NamedTuple):
    id: int
    author: User
    time: float
    depth: int = 0
    tag: str = ""


class Community:
    def __init__(self, seed: int, texts: Sequence[str] = ()) -> None:
        self.random = Random(seed)
        self.words = Words(self.random, texts)
        # Never a known one: the demo has moderators, and may be put on the internet.
        self.password = secrets.token_urlsafe(9)
        self.now = clock.now()
        self.users: list[User] = []
        self.posts: list[Made] = []
        self.comments: list[Made] = []

    def build(
        self, users: int, posts: int, comments: int, activities: Iterable[Callable[[Self], None]]
    ) -> None:
        self.history = min(posts / POSTS_A_DAY * clock.DAY, LONGEST_HISTORY)
        self.users = [u for u in User.objects.load(self._accounts(users)) if isinstance(u, User)]
        self._activity = list(accumulate(1 / (rank + 5) for rank in range(users)))
        Follow.objects.load(self._follows())
        Post.objects.load(self._posts(posts))
        self._appeal = [min(self.random.paretovariate(1.3), 60) for _ in self.posts]
        Comment.objects.load(self._comments(comments))
        Vote.objects.load(self._post_votes(), self._comment_votes())
        self._delete_a_few()
        for activity in activities:
            activity(self)
        seal_quiet_threads()
        Karma.objects.settle()
        Post.objects.rerank()
        events.drain()
        Statistics.objects.roll_up()

    def _with_progress(self, items: Iterable[T], what: str) -> Iterable[T]:
        return track(items, f"{what:<14}")

    def someone(self, count: int = 1) -> list[User]:
        """A few members do most of everything."""
        return self.random.choices(self.users, cum_weights=self._activity, k=count)

    def _soon_after(self, time: float) -> float:
        return time + min(
            self.random.expovariate(1 / 7200), (self.now - time) * self.random.random() / 2
        )

    def _accounts(self, count: int) -> Arguments:
        password = make_password(self.password)
        for rank, name in enumerate(self._with_progress(self.words.usernames(count), "Users")):
            joined = (
                self.now - FIRST_PAGE_SPAN - self.history - (count - rank) / count * 90 * clock.DAY
            )
            karma = 1 + 300 // (rank + 5)
            yield {
                "username": name,
                "password": password,
                "email": "",
                "about": ABOUT,
                "karma": karma,
                "role": ROLES.get(rank, Role.MEMBER),
                "now": joined,
            }

    def _follows(self) -> Arguments:
        for user in self._with_progress(self.users, "Follows"):
            for followee in self.someone(min(int(3 * self.random.paretovariate(1.5)), 300)):
                yield {"actor": user.id, "user": followee.id, "follow": True}

    def _posts(self, count: int) -> Arguments:
        times = sorted(
            self.now - FIRST_PAGE_SPAN - self.random.random() * self.history for _ in range(count)
        )
        for post_id, time in zip(
            self._with_progress(Post.objects.reserve_ids(count), "Posts"), times, strict=True
        ):
            is_link = self.random.random() < 0.88
            title, tags = self.words.headline(is_link)
            fields = title_fields(title) | url_fields(self.words.url(post_id) if is_link else "")
            self.posts.append(post := Made(post_id, self.someone()[0], time, tag=tags[0]))
            writing = Writing("" if is_link else self.words.text(tags[0])).as_argument()
            yield {
                "id": post_id,
                "actor": post.author.id,
                "now": time,
                "fields": fields | {"tags": " ".join(tags)},
                "writing": writing,
            }

    def _comments(self, count: int) -> Arguments:
        most = 1.4 if len(self.posts) <= POSTS_OF_A_SMALL_DEMO else inf
        weights = [min(appeal, most) - 0.9 for appeal in self._appeal]
        lengths = Counter(self.random.choices(self.posts, weights, k=count))
        ids = iter(Post.objects.reserve_ids(count))
        for post in self._with_progress(self.posts, "Comments"):
            thread: list[Made] = []
            for author in self.someone(lengths[post]):
                # Answering one of the latest comments is what makes chains deep.
                parent = (
                    self.random.choice(thread[-3:])
                    if thread and self.random.random() < 0.7
                    else None
                )
                parent = parent if parent and parent.depth < 30 else None
                thread.append(
                    comment := Made(
                        next(ids),
                        author,
                        self._soon_after((parent or post).time),
                        parent.depth + 1 if parent else 0,
                    )
                )
                yield {
                    "id": comment.id,
                    "actor": author.id,
                    "post": post.id,
                    "parent": parent and parent.id,
                    "now": comment.time,
                    "writing": Writing(
                        self.words.text(post.tag, is_reply=bool(parent))
                    ).as_argument(),
                }
            self.comments += thread

    def _votes(self, item: Made, count: int) -> Arguments:
        for voter in self.someone(count):
            value = -1 if self.random.random() < 0.06 else 1
            yield {
                "actor": voter.id,
                "id": item.id,
                "value": value,
                "now": self._soon_after(item.time),
            }

    def _post_votes(self) -> Arguments:
        for post, appeal in zip(
            self._with_progress(self.posts, "Post votes"), self._appeal, strict=True
        ):
            yield from self._votes(post, int(2 * appeal) - 2)

    def _comment_votes(self) -> Arguments:
        for comment in self._with_progress(self.comments, "Comment votes"):
            yield from self._votes(comment, min(int(self.random.paretovariate(2)) - 1, 40))

    def _delete_a_few(self) -> None:
        for items, delete in (
            (self.posts, Post.objects.delete),
            (self.comments, Comment.objects.delete),
        ):
            for item in self.random.sample(items, min(int(len(items) * DELETED_SHARE), 200)):
                delete(item.author, item.id)
