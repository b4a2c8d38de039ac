from dataclasses import replace

from accounts.models import User, id_of
from yolonews.core.manager import Manager
from yolonews.core.scripts import Script

from ..models import Post
from .models import Front

READ = Script("posts/front/read")


class FrontManager(Manager[Front]):
    def read(self, viewer: User | None = None) -> Front:
        found = READ(viewer=id_of(viewer))
        headline = (
            replace(Post.from_record(found["headline"]), my_vote=found["my_vote"])
            if "headline" in found
            else None
        )
        return Front(found.get("banner", ""), headline)
