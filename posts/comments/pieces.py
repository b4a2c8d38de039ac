"""One comment as HTML. All that look alike share a frame, which spares a thread of new ones most of its time."""

from functools import lru_cache
from typing import NamedTuple

from django.conf import settings

from yolonews.core import languages
from yolonews.core.caching.fragments import macro
from yolonews.core.caching.frames import Frame, Part, Slots, slot
from yolonews.core.http.paths import STAND_IN, path_to
from yolonews.core.text import formats

from ..lists.rendering import Reader
from ..models import Post
from .models import Comment

TEMPLATE = "posts/comments/macros.html"
CLOSING = b"</details></article>"
FADED_BELOW = -2


class Look(NamedTuple):
    """All that a comment's markup depends on, besides what goes into its slots."""

    reader: Reader
    own: str
    in_list: bool
    is_open: bool
    takes_votes: bool
    takes_replies: bool
    is_by_poster: bool
    is_faded: bool
    has_short_id: bool
    names_parent: bool
    is_stub: bool
    deleted_by_author: bool
    edited: bool
    official: bool
    is_bot: bool
    held: bool
    is_context: bool
    my_vote: int
    is_new: bool
    muted: bool
    saved: bool


@lru_cache(maxsize=1024)
def _frame(look: Look, _language: str) -> Frame:
    html = macro(TEMPLATE, "opening")(
        look, STAND_IN, Slots()
    )  # a route takes only digits for an id
    return Frame(html.replace(STAND_IN, slot("id")))


def _look(comment: Comment, post: Post, reader: Reader, own: str, in_list: bool) -> Look:
    is_open = comment.is_shown and post.has_shown_thread and not comment.is_alone
    return Look(
        reader=reader,
        own="own" if comment.is_alone else own,  # it has no page to be edited on
        in_list=in_list,
        is_open=is_open,
        takes_votes=is_open and comment.takes_votes and not post.is_archived,
        takes_replies=is_open and post.takes_comments and comment.depth < settings.MAX_REPLY_DEPTH,
        is_by_poster=comment.user_id == post.user_id and not post.is_gone,
        is_faded=comment.score < FADED_BELOW,
        has_short_id=bool(comment.short_id),
        names_parent=bool(comment.answers),
        is_stub=comment.is_stub,
        deleted_by_author=comment.deleted_by_author,
        edited=comment.edited,
        official=comment.official,
        is_bot=comment.is_bot,
        held=comment.held,
        is_context=comment.is_context,
        my_vote=comment.my_vote,
        is_new=comment.is_new,
        muted=comment.muted,
        saved=comment.saved,
    )


def opening(
    comment: Comment, post: Post, reader: Reader, own: str = "", in_list: bool = False
) -> bytes:
    """A comment up to where its replies go."""
    parts: dict[str, Part] = {
        "id": b"%d" % comment.id,
        "score": b"%d" % comment.score,
        "time": formats.time_element(comment.time).encode(),
        "short_id": comment.short_id,
        "answers": comment.answers,
        "title": post.public_title if in_list else "",
    }
    if comment.author is None:
        parts["text"] = macro(TEMPLATE, "stub")(comment)
    else:
        parts["text"] = comment.html.encode()
        parts["author"], parts["profile"] = comment.author, path_to("user", comment.author)
    look = _look(comment, post, reader, own, in_list)
    return _frame(look, languages.current().language).filled(parts)
