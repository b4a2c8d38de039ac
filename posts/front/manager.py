from dataclasses import replace
from functools import lru_cache
from typing import Any

from accounts.models import User, id_of
from yolonews.core.manager import Manager
from yolonews.core.paging import FIRST_PAGE, Batch, Page, Window, fill_page, offset_of
from yolonews.core.scripts import Script

from ..models import Post
from ..polls.models import Poll
from .models import Front

READ = Script("posts/front/read")


@lru_cache(maxsize=2)
def _current_poll(site_version: str) -> Poll | None:
    return Poll.objects.current()


class FrontManager(Manager[Front]):
    def read(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Front:
        is_first_page, found = not offset_of(window.cursor), dict[str, Any]()

        def read_posts(cursor: str | None, count: int) -> Batch[Post]:
            found.update(READ(viewer=id_of(viewer), cursor=cursor, count=count, muting=True))
            return Post.objects.as_batch(found, viewer)

        posts = fill_page(read_posts, window)
        poll = _current_poll(found["poll_version"]) if "poll_version" in found else None
        if poll and "my_answer" in found:
            poll = replace(poll, my_answer=found["my_answer"])
        if not is_first_page:
            return Front(posts, "", None, poll)
        headline = None
        if "headline" in found:  # it is shown once, above the list
            headline = Post.from_record(found["headline"]).as_seen(my_vote=found["my_vote"])
            posts = Page([post for post in posts if post.id != headline.id], posts.next)
        return Front(posts, found.get("banner", ""), headline, poll)
