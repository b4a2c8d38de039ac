from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from accounts.models import User
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, as_record
from yolonews.core.store.scripts import Script

from ..comments.models import Comment
from ..lists.reader import ReaderState
from ..models import Post

VALUES = (1, 0, -1)


class Vote:
    """Up (1), down (-1) or withdrawn (0), on a post or a comment."""

    objects: ClassVar[VoteManager]


ON_POST = Script("posts/votes/on_post", changes=[Topic.SCORES])
ON_COMMENT = Script("posts/votes/on_comment")
LOAD = Script("posts/votes/load", changes=[Topic.POSTS])
fsck.register("posts/votes/fsck")


def _checked(value: object) -> int:
    for allowed in VALUES:
        if str(value) == str(allowed):
            return allowed
    raise Invalid.of(value=_("A vote is 1, -1, or 0 to withdraw it."))


class VoteManager(Manager[Vote]):
    def on_post(self, voter: User, post_id: int, value: int | str) -> Post:
        vote = _checked(value)
        fields, reading, mutes = ON_POST(
            actor=voter.id, as_staff=voter.is_staff, id=post_id, value=vote
        )
        post = Post.from_record(as_record(fields))
        reader = ReaderState.from_replies(voter, [post.id], [[str(vote)], [reading], mutes])
        return Post.objects.found(*reader.marked([post.id], [post]))

    def on_comment(self, voter: User, comment_id: int, value: int | str) -> Comment:
        vote = _checked(value)
        return Comment.from_record(
            ON_COMMENT(actor=voter.id, as_staff=voter.is_staff, id=comment_id, value=vote)
        ).as_seen(my_vote=vote)

    def load(
        self, post_votes: Iterable[dict[str, Any]], comment_votes: Iterable[dict[str, Any]]
    ) -> None:
        """Many votes at once, from trusted arguments of `load.lua`. Those that the rules refuse are skipped."""
        LOAD.in_batches(chain(post_votes, comment_votes))


Vote.objects = VoteManager()
