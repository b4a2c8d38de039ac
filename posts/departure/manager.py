from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from django.core.files.storage import default_storage

from accounts.api import full_profile
from accounts.appearance.models import Appearance
from accounts.follows.models import Follow
from accounts.models import User
from accounts.mutes import keys as mute_keys
from accounts.mutes.models import Mute
from accounts.social.api import IdentityShape
from accounts.social.models import Identity
from accounts.tokens.api import TokenShape
from accounts.tokens.models import Token
from boards.models import Board, Message
from boards.shapes import MessageShape
from yolonews.core import throttles
from yolonews.core.manager import Manager, batches
from yolonews.core.paging import every_item
from yolonews.core.scripts import Script

from .. import keys
from ..comments import keys as comment_keys
from ..comments.models import Comment
from ..images.manager import file_name
from ..images.models import Image
from ..models import Kind, Post
from ..newsroom import keys as newsroom_keys
from ..polls import keys as poll_keys
from ..polls.models import Poll
from ..traces.models import Trace
from .models import Departure

DISOWN = Script("posts/departure/disown")
UNPUSH = Script("posts/departure/unpush")
FORGET_IMAGES = Script("posts/departure/forget_images")
BATCH_SIZE = 200
ITEM_FIELDS = ("id", "text", "score", "created_at", "deleted_by_author", "removed")
POST_FIELDS = (*ITEM_FIELDS, "kind", "state", "title", "url", "tags")
COMMENT_FIELDS = (*ITEM_FIELDS, "post_id", "parent_id")

Json = dict[str, Any]


class DepartureManager(Manager[Departure]):
    def export(self, user: User) -> Json:
        throttles.spend("EXPORT_RATE", "exports", user.id)
        ids = sorted(set(map(int, chain.from_iterable(Trace.objects.items(user.id)))))
        articles = list(self._articles(user))
        boards = Board.objects.readable_by(user) + [Board(f"news/{id_}") for id_ in articles]
        return {
            "account": full_profile(user, user),
            "appearance": Appearance.objects.of(user),
            "identities": [IdentityShape.dump(identity) for identity in Identity.objects.of(user)],
            "tokens": [TokenShape.dump(token) for token in Token.objects.of(user)],
            "mutes": Mute.objects.of(user),
            "following": [u.username for u in every_item(partial(Follow.objects.following, user))],
            "followers": [u.username for u in every_item(partial(Follow.objects.followers, user))],
            "posts": [self._with_answers(post) for post in self._written(ids, Post, POST_FIELDS)],
            "comments": list(self._written(ids, Comment, COMMENT_FIELDS)),
            "articles": articles,
            "messages": [
                {"board": board.name, **MessageShape.dump(message)}
                for board in boards
                for message in Message.objects.on(board)
                if message.user_id == user.id
            ],
            "votes": [
                {"id": int(item_id), "value": value}
                for item_id, value in dict(Trace.objects.votes(user.id)).items()
            ],
            "poll_answers": [
                {"poll_id": poll.post.id, "answer": answer.text}
                for poll in every_item(partial(Poll.objects.published, user))
                for answer in poll.answers
                if answer.id == poll.my_answer
            ],
        }

    def _with_answers(self, post: Json) -> Json:
        if post["kind"] is not Kind.POLL:
            return post
        ids = self.redis.lrange(poll_keys.poll_answers(post["id"]), 0, -1)
        return post | {"answers": [a["text"] for a in self.read_hashes(map(poll_keys.answer, ids))]}

    def _written(
        self, ids: list[int], model: type[Post | Comment], fields: tuple[str, ...]
    ) -> Iterator[Json]:
        key = keys.post if model is Post else comment_keys.comment
        for batch in batches(ids, BATCH_SIZE):
            for record in self.read_hashes(map(key, batch)):
                item = model.from_record(record, uncensored=True)
                yield {name: getattr(item, name) for name in fields}

    def _articles(self, user: User) -> Iterator[int]:
        return (
            int(news_id)
            for news_id, _ in self.redis.zscan_iter(newsroom_keys.user_articles(user.id))
        )

    def clean_up(self, user_id: int, former_name: str, erase: bool) -> None:
        """Each step can be repeated, so one that was cut short just starts again."""
        user = User.objects.get(user_id)
        who = {"user": user.id, "name": user.username, "former_name": former_name}
        disown = partial(DISOWN, **who, erase=erase)
        for items in Trace.objects.items(user.id):
            disown(items=items)
        for article_id in self._articles(user):
            disown(article=article_id)
        Follow.objects.sever(user)
        if erase:
            Trace.objects.withdraw_votes(user.id)
        for channel in Trace.objects.channels():
            disown(channel=channel)
        start = "-"
        while start:
            start = UNPUSH(**who, start=start, count=BATCH_SIZE)
        for names in self._scan(mute_keys.mutes("*")):
            disown(mutes=names)
        for uris in Image.objects.used():
            for copy in FORGET_IMAGES(**who, uris=uris):
                default_storage.delete(file_name(*copy))

    def _scan(self, pattern: str) -> Iterator[list[str]]:
        return batches(self.redis.scan_iter(pattern, count=2000), BATCH_SIZE)
