import random
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from accounts.models import User
from yolonews.core import store
from yolonews.core.manager import Manager
from yolonews.core.paging import FIRST_PAGE, Batch, Page, Window, fill_page, offset_of
from yolonews.core.scripts import Script
from yolonews.core.stamped import Stamped

from ..listings.manager import TOP_STAMPS
from ..listings.models import Listing
from ..marks.models import Marks
from ..models import Post
from ..polls import keys as poll_keys
from ..polls.models import Poll
from .models import Front

READ = Script("posts/front/read")


class Shared(NamedTuple):
    """The home page as a visitor sees it."""

    listing: Listing
    banners: list[str]
    headline: Post | None
    poll: Poll | None


_shared: Stamped[Shared] = Stamped(*TOP_STAMPS)


@lru_cache(maxsize=2)
def _current_poll(site_version: str) -> Poll | None:
    return Poll.objects.current()


def _load(window: Window) -> Shared:
    listing, found = Listing.objects.top(window.cursor, window.limit + 1), READ()
    poll = _current_poll(found["poll_version"]) if found["poll_version"] else None
    if offset_of(window.cursor):
        return Shared(listing, [], None, poll)
    headline = Post.objects.fetch(int(found["headline"])) if found["headline"] else None
    return Shared(
        listing, list(found["banners"]), headline if headline and headline.is_listed else None, poll
    )


def _questions(viewer: User | None, shared: Shared) -> list[list[store.Command]]:
    """About the list, the headline and the poll."""
    if viewer is None:
        return [[], [], []]
    answers = shared.poll.answers if shared.poll else ()
    return [
        Listing.objects.questions(viewer, shared.listing.ids),
        Marks.objects.questions(viewer, [shared.headline.id] if shared.headline else []),
        [("SISMEMBER", poll_keys.answer_voters(answer.id), viewer.id) for answer in answers],
    ]


class FrontManager(Manager[Front]):
    def read(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Front:
        shared, replies = _shared.read(window, partial(_load, window), partial(_questions, viewer))
        about_list, about_headline, chosen = replies
        at_hand = [Listing.objects.as_seen(shared.listing, viewer, about_list)]

        def read_posts(cursor: str | None, count: int) -> Batch[Post]:
            return at_hand.pop() if at_hand else Listing.objects.read_top(viewer, cursor, count)

        posts, headline, poll = fill_page(read_posts, window), shared.headline, shared.poll
        if headline:  # it is shown once, above the list
            posts = Page([post for post in posts if post.id != headline.id], posts.next)
            [headline] = Marks.objects.apply([headline], *about_headline)
        if poll and any(chosen):
            poll = replace(poll, my_answer=poll.answers[chosen.index(1)].id)
        return Front(posts, random.choice(shared.banners or [""]), headline, poll)
