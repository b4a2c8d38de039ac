from accounts.models import User
from boards.access import guards
from yolonews.core.wording import refusal

from .models import Post


@guards("post")
def whoever_sees_the_thread(post_id: int, viewer: User | None) -> None:
    if not Post.objects.get(post_id, viewer).has_shown_thread:
        raise refusal("no_such_post")
