"""The home page: the ranking, with a banner, a headline and the current poll around it. A section's has only pins."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from accounts.models import User, id_of
from yolonews.core import store
from yolonews.core.caching import Cache, Topic, Versions
from yolonews.core.store import ahead, fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script

from ..filters import Filters
from ..models import Post
from ..polls import keys as poll_keys
from ..polls.models import Poll
from ..sections import keys as section_keys
from ..sections.models import Section
from ..sections.people import about_choices
from .queries import about_versions, belongs_to
from .reader import ReaderState, about_reader

READ = Script("posts/lists/read_front")
fsck.register("posts/lists/fsck", stage="last")  # it goes by scores and comments


@dataclass(frozen=True)
class Front:
    objects: ClassVar[FrontManager]

    posts: Page[Post]
    banner: str = ""
    headline: Post | None = None
    poll: Poll | None = None
    pins: Sequence[Post] = ()
    # Of a section.
    is_followed: bool = False
    is_muted: bool = False


class Surroundings(NamedTuple):
    banners: list[str]
    headline_id: int | None
    pin_ids: list[int]
    poll: Poll | None


_surroundings: Cache[Surroundings] = Cache(megabytes=1)


def _read_surroundings(versions: Versions, section: Section | None) -> Surroundings:
    version = versions.of(Topic.SITE, Topic.POSTS)
    if cached := _surroundings.get(section and section.id, version):
        return cached
    if section:
        pin_ids = sorted(map(int, store.client().smembers(section_keys.section_pins(section.id))))
        return _surroundings.put(
            section.id, Surroundings([], None, pin_ids[::-1], None), 0, version
        )
    found = READ()
    headline_id = int(found["headline"]) if found["headline"] else None
    pin_ids = sorted(set(map(int, found["pins"])) - {headline_id or 0}, reverse=True)
    poll = Poll.objects.current() if found["has_polls"] else None
    fresh = Surroundings(list(found["banners"]), headline_id, pin_ids, poll)
    return _surroundings.put(None, fresh, 0, version)


def _about_answers(reader_id: int, answer_ids: Sequence[int]) -> list[store.Command]:
    return [("SISMEMBER", key, reader_id) for key in poll_keys.answer_voters.for_each(answer_ids)]


class FrontManager(Manager[Front]):
    def read(
        self,
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
        versions: Versions | None = None,
        section: Section | None = None,
    ) -> Front:
        """While the shared parts are cached, this asks only for the reader's own state."""
        versions = versions or Versions.read()
        banners, headline_id, pin_ids, poll = _read_surroundings(versions, section)
        is_first_page = not window.cursor or window.cursor == "0"
        banners = banners if is_first_page else []
        lifted = [headline_id, *pin_ids] if headline_id else pin_ids
        above_ids = lifted if is_first_page else []
        filters: list[Filters] = []
        answer_ids = [answer.id for answer in poll.answers] if poll and viewer else []
        lifted_posts: list[Post | None] = []
        is_chosen: list[int] = []
        choices: list[int] = []

        def read_state(post_ids: Sequence[int]) -> ReaderState:
            ids = [*post_ids, *above_ids, *([poll.post.id] if poll else ())]
            replies, above_versions, is_chosen[:], choices[:] = ahead.ask(
                id_of(viewer),
                (about_reader, ids),
                (about_versions, above_ids),
                (_about_answers, answer_ids),
                (about_choices, section and section.id),
            )
            reader = ReaderState.from_replies(viewer, ids, replies)
            filters.append(reader.filters(window.languages))
            if above_ids:
                found = Post.objects.at_versions(above_ids, above_versions)
                lifted_posts[:] = reader.marked(above_ids, filters[0].apply(found))
            return reader

        posts = Post.objects.top_page(viewer, versions, window, section, read_state)
        belongs = belongs_to(section) if section else lambda post: post.is_listed and post.is_public
        above = {post.id: post for post in lifted_posts if post and belongs(post)}
        headline = above.pop(headline_id or 0, None)
        if lifted:  # they are shown once, above the first page
            others = [post for post in posts.items if post.id not in lifted]
            posts = Page(others, posts.next, posts.is_filtered)
        if poll and filters[0].hides(poll.post):
            poll = None
        if poll and any(is_chosen):
            poll = replace(poll, my_answer=poll.answers[is_chosen.index(1)].id)
        banner = random.choice(banners or [""])
        return Front(posts, banner, headline, poll, list(above.values()), *map(bool, choices))


Front.objects = FrontManager()
