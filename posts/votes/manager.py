from collections.abc import Iterable
from typing import Any

from accounts.models import User
from yolonews.core.errors import Invalid
from yolonews.core.manager import Manager, as_record
from yolonews.core.scripts import Script

from ..comments.models import Comment
from ..marks.models import Marks
from ..models import Post
from .models import VALUES, Vote

ON_POST = Script("posts/votes/on_post")
ON_COMMENT = Script("posts/votes/on_comment")


def _checked(value: object) -> int:
    for allowed in VALUES:
        if str(value) == str(allowed):
            return allowed
    raise Invalid.of(value="A vote is 1, -1, or 0 to withdraw it.")


class VoteManager(Manager[Vote]):
    def on_post(self, voter: User, post_id: int, value: int | str) -> Post:
        vote = _checked(value)
        fields, reading, mutes = ON_POST(
            actor=voter.id, as_staff=voter.is_staff, id=post_id, value=vote, viewer=voter.id
        )
        post = Post.from_record(as_record(fields))
        return Post.objects.found(*Marks.objects.apply([post], [str(vote)], [reading], list(mutes)))

    def on_comment(self, voter: User, comment_id: int, value: int | str) -> Comment:
        vote = _checked(value)
        return Comment.from_record(
            ON_COMMENT(actor=voter.id, as_staff=voter.is_staff, id=comment_id, value=vote)
        ).as_seen(my_vote=vote)

    def load(
        self, post_votes: Iterable[dict[str, Any]], comment_votes: Iterable[dict[str, Any]]
    ) -> None:
        """Many votes at once, from trusted script arguments. Those that the rules refuse are skipped."""
        ON_POST.many(post_votes)
        ON_COMMENT.many(comment_votes)
