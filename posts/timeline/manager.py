from functools import partial

from accounts.models import User
from yolonews.core.manager import Manager
from yolonews.core.outages import best_effort
from yolonews.core.paging import FIRST_PAGE, Batch, Page, Window, fill_page
from yolonews.core.scripts import Script

from ..models import Post
from .models import Timeline

READ = Script("posts/timeline/read")
BUILD = Script("posts/timeline/build")
FAN_OUT = Script("posts/timeline/fan_out")
BATCH_SIZE = 200


class TimelineManager(Manager[Timeline]):
    def read(self, reader: User, window: Window = FIRST_PAGE) -> Page[Post]:
        def read(cursor: str | None, count: int) -> Batch[Post]:
            describe = partial(READ, viewer=reader.id, cursor=cursor, count=count, muting=True)
            if not (described := describe(only_if_built=True)):
                with best_effort():
                    BUILD(reader=reader.id)
                described = describe()
            return Post.objects.as_batch(described, reader)

        return fill_page(read, window)

    def fan_out(self, post_id: int) -> None:
        cursor = None
        while cursor := FAN_OUT(post=post_id, cursor=cursor, count=BATCH_SIZE):
            pass
