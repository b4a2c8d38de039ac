"""Lists of posts as HTML. Each row is rendered once for all the readers to whom it looks the same."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpResponse

from accounts.http.pages import Request
from accounts.models import User
from yolonews.core import clock, languages
from yolonews.core.caching import Cache
from yolonews.core.caching.fragments import macro
from yolonews.core.caching.frames import Part
from yolonews.core.http import language_query, with_query
from yolonews.core.store.paging import Page

from ..items import Item
from ..layout import render_framed
from ..models import Post

MACROS = "posts/macros.html"

_rows: Cache[bytes] = Cache(megabytes=8)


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


def post_rows(posts: Iterable[Post], viewer: User | None, kept_as: str = "") -> bytes:
    """`kept_as` is `hidden` or `saved`, for a list in which that can be undone."""
    reader, viewer_id, posts = reader_kind(viewer), viewer and viewer.id, list(posts)
    look, minute = (reader, kept_as, languages.current()), clock.now() // 60
    keys = [(p.id, p.my_vote, p.new_comments, p.user_id == viewer_id, look) for p in posts]
    rows = _rows.get_many(keys, [(post.version, minute) for post in posts])
    for n in [n for n, row in enumerate(rows) if row is None]:
        post = posts[n]
        row = macro(MACROS, "post_row")(post, reader, post.is_by(viewer), kept_as).encode()
        rows[n] = _rows.put(keys[n], row, len(row), (post.version, minute))
    return b"".join(filter(None, rows))


def post_heading(
    post: Post, viewer: User | None, subscription: str | None, converted: bool
) -> bytes:
    particulars = (
        reader_kind(viewer, post),
        ownership(post, viewer),
        subscription,
        converted,
    )
    key = (post.id, post.my_vote, particulars, languages.current())
    if (html := _rows.get(key, version := (post.version, clock.now() // 60))) is None:
        html = macro(MACROS, "post_heading")(post, *particulars).encode()
        _rows.put(key, html, len(html), version)
    return html


def similar_stories(posts: Sequence[Post]) -> bytes:
    key = (*(post.id for post in posts), "similar", languages.current())
    version = (*(post.version for post in posts), clock.now() // 60)
    if (html := _rows.get(key, version)) is None:
        html = macro("search/macros.html", "similar_stories")(posts).encode()
        _rows.put(key, html, len(html), version)
    return html


def render_list(
    request: Request,
    template: str,
    page: Page[Any],
    parts: Mapping[str, Part] | None = None,
    **context: Hashable,
) -> HttpResponse:
    """The page has posts, unless its `rows` are among the parts."""
    parts = {"more": with_query(request, cursor=page.next) if page.next else "", **(parts or {})}
    return render_framed(
        request,
        template,
        parts if "rows" in parts else parts | {"rows": post_rows(page, request.viewer)},
        path=request.path,
        language_query=language_query(request),
        is_filtered=page.is_filtered,
        **context,
    )
