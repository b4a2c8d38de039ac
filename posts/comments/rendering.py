"""Threads as HTML. The comments are cached for all readers, and the few that differ are replaced."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.conf import settings

from accounts.models import User
from yolonews.core import clock, languages
from yolonews.core.caching import Cache

from ..lists.rendering import Reader, ownership, reader_kind
from ..models import Post
from . import outline
from .models import Comment
from .outline import Node
from .pieces import CLOSING, opening
from .threads import Branch, Thread


@dataclass(frozen=True)
class LaidOut:
    pieces: list[bytes]
    position_of: dict[int, int]
    # The pieces that readers have had in place of these, by the comment's id and the reader's marks.
    variants: dict[tuple[object, ...], bytes] = field(default_factory=dict)


VARIANTS_OF_A_COMMENT = 2

_layouts: Cache[LaidOut] = Cache(megabytes=48)


def _visible(branch: Branch, root_id: int) -> list[Comment]:
    """Leaves out deleted comments, unless they have replies."""
    kept: list[Comment] = []
    # The last one may have replies on the next page.
    needed = {root_id, branch.comments[-1].id} if branch.next else {root_id}
    for comment in reversed((*branch.ancestors, *branch.comments)):
        if not comment.is_stub or comment.id in needed:
            kept.append(comment)
            needed.add(comment.parent_id or 0)
    return kept[::-1]


def lay_out(branch: Branch, post: Post, root_id: int, reader: Reader) -> LaidOut:
    layout, comments = LaidOut([], {}), _visible(branch, root_id)
    pieces = layout.pieces

    def add(nodes: list[Node], root: Node | None, after: Node | None, fold: list[Node]) -> None:
        for node, following in zip(nodes, [*nodes[1:], after], strict=False):
            if fold and node is fold[0]:
                pieces.append(outline.fold_opening(fold))
            layout.position_of[node.comment.id] = len(pieces)
            pieces.append(opening(node.comment, post, reader))
            pieces.append(outline.ways(node, root or node, following))
            add(node.replies, root or node, following, outline.folded(node, len(comments)))
            pieces[-1] += CLOSING
        if fold:
            pieces[-1] += b"</details>"

    add(outline.as_tree(comments), None, None, [])
    return layout


def _with_marks(thread: Thread, post: Post, root: Comment | None) -> list[bytes]:
    branch, reader, root_id = (
        thread.branch,
        reader_kind(thread.viewer, post),
        root.id if root else 0,
    )
    if not branch.comments:
        return []
    key = (
        branch.comments[0].id,
        len(branch.comments),
        root_id,
        branch.order,
        reader,
        languages.current(),
    )
    version = (
        branch.version,
        post.access,
        post.takes_comments,
        post.is_archived,
        clock.now() // 60,
    )
    if (layout := _layouts.get(key, version)) is None:
        layout = lay_out(branch, post, root_id, reader)
        _layouts.put(
            key,
            layout,
            (1 + VARIANTS_OF_A_COMMENT * bool(thread.viewer)) * sum(map(len, layout.pieces)),
            version,
        )
    pieces = layout.pieces.copy()
    editable_from = clock.now() - settings.EDIT_WINDOW
    for comment, marks in thread.marked():
        own = ""
        if thread.viewer and comment.user_id == thread.viewer.id:
            own = ownership(comment, thread.viewer) if comment.time > editable_from else "own"
        if comment.id not in layout.position_of or (
            comment.is_stub and not (own or marks.my_vote or marks.saved)
        ):
            continue
        if (piece := layout.variants.get(variant := (comment.id, own, marks))) is None:
            piece = opening(comment.as_seen(**marks._asdict()), post, reader, own)
            if len(layout.variants) < VARIANTS_OF_A_COMMENT * len(layout.position_of):
                layout.variants[variant] = piece
        pieces[layout.position_of[comment.id]] = piece
    return pieces


def thread_pieces(thread: Thread, post: Post, root: Comment | None) -> list[bytes]:
    pieces = _with_marks(thread, post, root)
    # The cached layout is for all readers, so the reader's own held comments stand above it.
    pieces[:0] = [comment_html(comment, post, thread.viewer) for comment in thread.held]
    return pieces


def comment_html(comment: Comment, post: Post, viewer: User | None, in_list: bool = False) -> bytes:
    reader, own = reader_kind(viewer, post), ownership(comment, viewer)
    return opening(comment, post, reader, own, in_list) + CLOSING


def comment_rows(comments: Iterable[Comment], viewer: User | None) -> bytes:
    """Comments from all over the site, each naming its post."""
    posts = Comment.objects.posts_of(comments)
    return b"".join(comment_html(c, posts[c.post_id], viewer, in_list=True) for c in comments)
