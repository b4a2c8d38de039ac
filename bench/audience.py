"""The readers, voters and long thread that the benchmark adds to the made-up community."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from accounts.follows.models import Follow
from accounts.models import Role, User
from accounts.mutes.models import Mute
from accounts.tokens.models import Token
from notifications.dashboard.models import Dashboard
from posts import keys
from posts.comments.models import Comment
from posts.models import Post
from posts.votes import keys as vote_keys
from posts.votes.models import Vote
from yolonews.core import clock, store
from yolonews.core.store.paging import every_item
from yolonews.core.text.writing import Writing
from yolonews.demo.words import TOPICS, Words

from .sizes import Size

POPULAR_POSTS = 300
REGULARS = 10
VOTED_POSTS = 3000


class Member(NamedTuple):
    user: User
    token: str


def accounts(prefix: str, count: int) -> list[User]:
    rows = (
        {
            "username": f"{prefix}{n}",
            "password": "!",
            "email": "",
            "role": Role.MEMBER,
            "karma": n % 60,
        }
        for n in range(count)
    )
    return [user for user in User.objects.load(rows) if isinstance(user, User)]


def members(prefix: str, count: int) -> list[Member]:
    return [Member(user, Token.objects.issue(user).token) for user in accounts(prefix, count)]


class Audience:
    def __init__(self, size: Size, texts: list[str]) -> None:
        self.size, self.random = size, Random(1)
        self.words = Words(self.random, texts)
        self.popular = list(
            islice(every_item(lambda window: Post.objects.top(None, window)), POPULAR_POSTS)
        )
        self.authors = User.objects.fetch_many(
            self.random.sample(range(1, size.users), min(size.users - 1, 5000))
        )
        archive = store.client().zrandmember(keys.latest(), size.requests)
        self.archive = [
            post
            for n in range(0, len(archive), 100)
            for post in Post.objects.fetch_many(archive[n : n + 100])
        ]
        self.thread, self.thread_comments = self._long_thread(
            lambda _: self.random.choice(self.authors)
        )
        self.regulars = members("regular", REGULARS)
        self.regulars_thread, _ids = self._long_thread(lambda n: self.regulars[n % REGULARS].user)
        self.unread = iter(self.archive)
        self.readers = members("reader", size.readers)
        for reader in self.readers:
            self._give_habits(reader.user)
        self._answer_readers()
        self.voters = members("voter", size.readers)
        self.uncast = self._uncast_votes()

    def _long_thread(self, author_of: Callable[[int], User]) -> tuple[Post, range]:
        post, ids = (
            Post.objects.submit(self.authors[0], "A long discussion"),
            Post.objects.reserve_ids(self.size.thread),
        )

        def comment(comment_id: int) -> dict[str, Any]:
            parent = (
                max(comment_id - self.random.randint(1, 4), ids[0])
                if comment_id > ids[0] and self.random.random() < 0.75
                else None
            )
            writing = Writing(self.words.text()).as_argument()
            when = clock.now() - (ids[-1] - comment_id) * 60
            return {
                "id": comment_id,
                "actor": author_of(comment_id).id,
                "post": post.id,
                "parent": parent,
                "writing": writing,
                "now": when,
            }

        Comment.objects.load(map(comment, ids))
        return post, ids

    def _give_habits(self, user: User) -> None:
        """Votes, mutes, follows, and threads that were read before their last comments."""
        choose, front = self.random.sample, self.popular[:30]
        post_votes = ({"actor": user.id, "id": post.id, "value": 1} for post in choose(front, 5))
        comment_votes = (
            {"actor": user.id, "id": comment_id, "value": 1}
            for comment_id in choose(self.thread_comments, 8)
        )
        Vote.objects.load(post_votes, comment_votes)
        Mute.objects.add(user, "tag", self.random.choice(list(TOPICS)))
        Mute.objects.add(user, "word", "crypto")
        Mute.objects.add(user, "user", self.random.choice(self.authors).username)
        Follow.objects.load(
            {"actor": user.id, "user": p.user_id, "follow": True} for p in choose(self.popular, 40)
        )
        for post in choose(front, 6):
            Dashboard.objects.mark_read(user, [post.id], as_of=post.time)

    def _answer_readers(self) -> None:
        post = self.archive[0]
        for reader in self.readers:
            Comment.objects.add(
                self.authors[0],
                post.id,
                "An answer.",
                Comment.objects.add(reader.user, post.id, "A question.").id,
            )

    def _uncast_votes(self) -> Iterator[tuple[Member, int]]:
        """No voter gets a post twice, so each vote is a real change."""
        newest = store.client().zrevrange(keys.latest(), 0, VOTED_POSTS - 1)
        pairs = [(voter, int(post_id)) for voter in self.voters for post_id in newest]
        self.random.shuffle(pairs)
        return iter(pairs)

    def votes_cast(self) -> int:
        return sum(store.client().hlen(vote_keys.ledger(voter.user.id)) for voter in self.voters)
