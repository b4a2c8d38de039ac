"""Lists of posts as HTML. Each row is rendered once for all the readers to whom it looks the same."""

from collections.abc import Iterable

from markupsafe import Markup

from accounts.models import User
from yolonews.core import clock
from yolonews.core.memo import Memo
from yolonews.core.templating import macro

from .items import Item
from .models import Post

_rows: Memo[str] = Memo(megabytes=8)


def reader_kind(viewer: User | None) -> str:
    """All that shared markup knows of its reader."""
    if viewer is None:
        return "visitor"
    return "staff" if viewer.is_staff else "trusted" if viewer.may_downvote else "member"


def ownership(item: Item, viewer: User | None) -> str:
    if not item.is_by(viewer):
        return ""
    return "editable" if item.is_editable_by(viewer) else "own"


def post_rows(posts: Iterable[Post], viewer: User | None) -> Markup:
    reader, viewer_id, minute = reader_kind(viewer), viewer and viewer.id, clock.now() // 60
    rows = []
    for post in posts:
        own = post.user_id == viewer_id
        key = (post.id, post.version, post.my_vote, post.new_comments, reader, own, minute)
        if (row := _rows.get(key)) is None:
            row = str(macro("posts/macros.html", "post_row")(post, reader, own))
            _rows.put(key, row, len(row))
        rows.append(row)
    return Markup("".join(rows))


def post_heading(
    post: Post, viewer: User | None, subscription: str | None, converted: object
) -> Markup:
    particulars = (reader_kind(viewer), ownership(post, viewer), subscription, bool(converted))
    key = (post.id, post.version, post.my_vote, particulars, clock.ago(post.time))
    if (html := _rows.get(key)) is None:
        html = str(macro("posts/macros.html", "post_heading")(post, *particulars))
        _rows.put(key, html, len(html))
    return Markup(html)
