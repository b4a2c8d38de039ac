"""The shape of a page of comments: what answers what, the links between them, and what is folded."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from yolonews.core import languages
from yolonews.core.caching.fragments import macro
from yolonews.core.http.paths import path_to

from .models import Comment
from .pieces import TEMPLATE

LONG_PAGE = 100  # comments; on a shorter one only very deep branches fold
REPLIES_SHOWN = 3
SMALLEST_FOLD = 3


@dataclass
class Node:
    comment: Comment
    level: int = 0  # on this page
    parent: Node | None = None
    replies: list[Node] = field(default_factory=list)
    size: int = 1  # with all that is below it


def as_tree(in_display_order: Iterable[Comment]) -> list[Node]:
    roots: list[Node] = []
    path: list[Node] = []
    for comment in in_display_order:
        while path and path[-1].comment.depth >= comment.depth:
            path.pop()
        node = Node(comment, len(path), path[-1] if path else None)
        (path[-1].replies if path else roots).append(node)
        for ancestor in path:
            ancestor.size += 1
        path.append(node)
    return roots


def folded(node: Node, page_length: int) -> list[Node]:
    """Those of its replies that a reader must ask for. They are the last ones."""
    if node.comment.is_context:
        return []
    if page_length >= LONG_PAGE:
        rest = node.replies if node.level % 4 == 1 else node.replies[REPLIES_SHOWN:]
    else:
        rest = node.replies if node.level % 8 == 7 else []
    return rest if sum(each.size for each in rest) >= SMALLEST_FOLD else []


def fold_opening(nodes: list[Node]) -> bytes:
    return macro(TEMPLATE, "fold")(sum(each.size for each in nodes)).encode()


@cache
def _way(kind: str, locale: languages.Locale) -> str:
    return str(macro(TEMPLATE, "way")(kind, "{}"))


def ways(node: Node, root: Node, following: Node | None) -> bytes:
    """Links to its root, its parent, and the first comment that is not below it."""
    parent_id, locale = node.comment.parent_id, languages.current()
    links = {
        "root": node.level > 1 and f"#c{root.comment.id}",
        "parent": parent_id
        and (f"#c{parent_id}" if node.parent else path_to("comment", parent_id)),
        "next": following and f"#c{following.comment.id}",
    }
    html = "".join(_way(kind, locale).replace("{}", link) for kind, link in links.items() if link)
    return f'<span class="ways">{html}</span>'.encode() if html else b""
