"""`posts` can't import the apps above it, so those add to a thread from a module named `thread_page`."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from accounts.http.pages import Request
from accounts.models import User
from yolonews.core.caching.frames import Part
from yolonews.core.discovery import feature_modules

from ..filters import Filters
from ..models import Post


class Shown(NamedTuple):
    viewer: User
    post: Post
    comment_ids: Collection[int]
    time: float
    is_whole_thread: bool  # not one branch of it
    with_post: bool


class ThreadExtension:
    def commands(self, reader_id: int, post_ids: Sequence[int]) -> list[tuple[Any, ...]]:
        """Reads that go along with the thread's own, for a member. The ids are the post's and its duplicates'."""
        return []

    def note_shown(self, shown: Shown, replies: Sequence[Any]) -> dict[str, Any]:
        """What it gives goes into the thread's `extras`."""
        return {}

    def note_comment_shown(self, viewer: User, post_id: int, comment_id: int) -> None:
        """For one that is read by itself, without its thread."""

    def first_page(self, request: Request, post: Post, filters: Filters) -> dict[str, Part]:
        """More parts for the page's frame."""
        return {}


@cache
def extensions() -> list[ThreadExtension]:
    return [module.Extension() for module in feature_modules("thread_page")]
