from dataclasses import replace
from functools import lru_cache

from accounts.models import User, id_of
from yolonews.core.manager import Manager
from yolonews.core.scripts import Script

from ..models import Post
from ..polls.models import Poll
from .models import Front

READ = Script("posts/front/read")


@lru_cache(maxsize=2)
def _current_poll(site_version: str) -> Poll | None:
    return Poll.objects.current()


class FrontManager(Manager[Front]):
    def read(self, viewer: User | None = None) -> Front:
        found = READ(viewer=id_of(viewer))
        headline = (
            Post.from_record(found["headline"]).as_seen(my_vote=found["my_vote"])
            if "headline" in found
            else None
        )
        poll = _current_poll(found["poll_version"]) if "poll_version" in found else None
        if poll and "my_answer" in found:
            poll = replace(poll, my_answer=found["my_answer"])
        return Front(found.get("banner", ""), headline, poll)
