from yolonews.core.events import handles

from .models import Search


@handles("PostCreated", "PostChanged")
def index(post_id: int) -> None:
    Search.objects.index([post_id])
