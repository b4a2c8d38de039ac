from yolonews.core.background.events import handles

from .models import Search


@handles("PostCreated", "PostChanged")
def index(post_id: int) -> None:
    Search.objects.index([post_id])


@handles("PostsLoaded")
def index_many(post_ids: list[int]) -> None:
    Search.objects.index(post_ids)
