from yolonews.core.background.events import handles

from .history import Revision


@handles("PostCreated", "PostChanged")
def update_credits(post_id: int) -> None:
    Revision.objects.update_credits(post_id)
