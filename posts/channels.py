from accounts.models import User
from boards.access import guards

from .models import Post


@guards("post")
def whoever_sees_the_thread(post_id: int, viewer: User | None) -> None:
    Post.objects.get(post_id)
