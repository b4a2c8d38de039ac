"""One comment as HTML. Its words serve every kind of reader, and its buttons every comment."""

from functools import cache
from typing import NamedTuple

from django.conf import settings

from yolonews.core import clock
from yolonews.core.memo import Memo
from yolonews.core.templating import macro

from ..models import Post
from .models import Comment

TEMPLATE = "posts/comments/macros.html"
CLOSING = b"</details></article>"

_words: Memo[tuple[bytes, bytes]] = Memo(megabytes=24)


class Controls(NamedTuple):
    """Stands in for any comment that has these buttons, with gaps for its id and score."""

    reader: str
    own: str
    my_vote: int
    deleted: bool
    deleted_by_author: bool
    takes_replies: bool
    id: str = "{id}"
    score: str = "{score}"
    path: str = "/comments/{id}"


@cache
def _with_gaps(name: str, controls: Controls) -> bytes:
    html = macro(TEMPLATE, name)(controls).encode().replace(b"%", b"%%")
    return html.replace(b"{id}", b"%(id)d").replace(b"{score}", b"%(score)d")


def _head_and_text(comment: Comment, post: Post, in_list: bool) -> tuple[bytes, bytes]:
    key = (comment, post.deleted, in_list and (post.title, post.path), clock.ago(comment.time))
    if (words := _words.get(key)) is None:
        head = macro(TEMPLATE, "head")(comment, post, in_list).encode()
        text = macro(TEMPLATE, "text")(comment).encode()
        words = _words.put(key, (head, text), len(head) + 2 * len(text))
    return words


def opening(
    comment: Comment, post: Post, reader: str, own: str = "", in_list: bool = False
) -> bytes:
    """A comment up to where its replies go."""
    takes_replies = (
        post.takes_comments and not comment.removed and comment.depth < settings.MAX_REPLY_DEPTH
    )
    controls = Controls(
        reader, own, comment.my_vote, comment.deleted, comment.deleted_by_author, takes_replies
    )
    arrows, actions = _with_gaps("arrows", controls), _with_gaps("actions", controls)
    head, text = _head_and_text(comment, post, in_list)
    numbers = {b"id": comment.id, b"score": comment.score}
    return b"".join((head, arrows % numbers, text, actions % numbers))
