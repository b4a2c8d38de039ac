"""One comment as HTML, from two cached parts: its text, shared by all readers, and its buttons."""

from functools import cache
from typing import NamedTuple

from django.conf import settings

from yolonews.core import clock, languages
from yolonews.core.caching import Cache
from yolonews.core.caching.fragments import macro
from yolonews.core.http.paths import STAND_IN, path_to

from ..lists.rendering import Reader
from ..models import Post
from .models import Comment

TEMPLATE = "posts/comments/macros.html"
CLOSING = b"</details></article>"

_words: Cache[tuple[bytes, bytes]] = Cache(megabytes=24)


class Controls(NamedTuple):
    """A placeholder comment. Its buttons are rendered once, and each real id and score is filled in."""

    reader: Reader
    own: str
    my_vote: int
    is_open: bool
    takes_votes: bool
    deleted_by_author: bool
    takes_replies: bool
    id: str = STAND_IN
    score: str = "{score}"
    path: str = ""
    saved: bool = False


def _with_placeholders(name: str, controls: Controls, locale: languages.Locale) -> bytes:
    html = (
        macro(TEMPLATE, name)(controls._replace(path=path_to("comment", STAND_IN)))
        .encode()
        .replace(b"%", b"%%")
    )
    return html.replace(STAND_IN.encode(), b"%(id)d").replace(b"{score}", b"%(score)d")


def head_and_text(
    comment: Comment, post: Post, in_list: bool, locale: languages.Locale
) -> tuple[bytes, bytes]:
    key = (comment, post.access, in_list and (post.title, post.path), locale)
    if (words := _words.get(key, age := clock.rounded_age(comment.time))) is None:
        head = macro(TEMPLATE, "head")(comment, post, in_list).encode()
        text = macro(TEMPLATE, "text")(comment).encode()
        words = _words.put(key, (head, text), len(head) + 2 * len(text), age)
    return words


@cache
def _buttons(controls: Controls, locale: languages.Locale) -> tuple[bytes, bytes]:
    return _with_placeholders("arrows", controls, locale), _with_placeholders(
        "actions", controls, locale
    )


def with_buttons(
    words: tuple[bytes, bytes],
    comment: Comment,
    post: Post,
    reader: Reader,
    own: str,
    my_vote: int,
    saved: bool,
) -> bytes:
    is_open = comment.is_shown and post.has_shown_thread and not comment.is_alone
    takes_replies = is_open and post.takes_comments and comment.depth < settings.MAX_REPLY_DEPTH
    own = "own" if comment.is_alone else own  # it has no page to be edited on
    controls = Controls(
        reader,
        own,
        my_vote,
        is_open,
        is_open and comment.takes_votes and not post.is_archived,
        comment.deleted_by_author,
        takes_replies,
        saved=saved,
    )
    arrows, actions = _buttons(controls, languages.current())
    numbers = {b"id": comment.id, b"score": comment.score}
    return b"".join((words[0], arrows % numbers, words[1], actions % numbers))


def opening(
    comment: Comment, post: Post, reader: Reader, own: str = "", in_list: bool = False
) -> bytes:
    """A comment up to where its replies go."""
    words = head_and_text(comment, post, in_list, languages.current())
    return with_buttons(words, comment, post, reader, own, comment.my_vote, comment.saved)
