"""Lists of posts as HTML. Each row is rendered once for all the readers to whom it looks the same."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from accounts.models import User
from yolonews.core import clock, languages
from yolonews.core.caching import Cache
from yolonews.core.caching.fragments import macro

from ..items import Item
from ..models import Post

_rows: Cache[str] = Cache(megabytes=8)


class Reader(NamedTuple):
    """The only facts about the reader that cached HTML may depend on."""

    is_member: bool = False
    may_downvote: bool = False
    moderates: bool = False  # the thread that is shown
    is_staff: bool = False


VISITOR = Reader()


def reader_kind(viewer: User | None, post: Post | None = None) -> Reader:
    if viewer is None:
        return VISITOR
    moderates = bool(post and post.is_moderated_by(viewer))
    return Reader(True, viewer.may_downvote, moderates, viewer.is_staff)


def ownership(item: Item, viewer: User | None) -> str:
    if not item.is_by(viewer):
        return ""
    return "editable" if item.is_editable_by(viewer) else "own"


def post_rows(posts: Iterable[Post], viewer: User | None) -> Markup:
    reader, viewer_id, minute = reader_kind(viewer), viewer and viewer.id, clock.now() // 60
    rows, locale = [], languages.current()
    for post in posts:
        own = post.user_id == viewer_id
        key = (post.id, post.my_vote, post.new_comments, reader, own, locale)
        if (row := _rows.get(key, version := (post.version, minute))) is None:
            row = str(macro("posts/macros.html", "post_row")(post, reader, own))
            _rows.put(key, row, len(row), version)
        rows.append(row)
    return Markup("".join(rows))


def post_heading(
    post: Post, viewer: User | None, subscription: str | None, converted: object
) -> Markup:
    particulars = (
        reader_kind(viewer, post),
        ownership(post, viewer),
        subscription,
        bool(converted),
    )
    key = (post.id, post.my_vote, particulars, languages.current())
    if (html := _rows.get(key, version := (post.version, clock.now() // 60))) is None:
        html = str(macro("posts/macros.html", "post_heading")(post, *particulars))
        _rows.put(key, html, len(html), version)
    return Markup(html)


def similar_stories(posts: Sequence[Post]) -> Markup:
    key = (*(post.id for post in posts), "similar", languages.current())
    version = (*(post.version for post in posts), clock.now() // 60)
    if (html := _rows.get(key, version)) is None:
        html = str(macro("search/macros.html", "similar_stories")(posts))
        _rows.put(key, html, len(html), version)
    return Markup(html)
