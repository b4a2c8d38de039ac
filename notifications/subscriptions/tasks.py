from yolonews.core.background.events import handles

from .models import Subscription


@handles("ItemPublished")
def notify_subscribers(kind: str, item_id: int, is_first: bool) -> None:
    if kind == "comment" and is_first:
        Subscription.objects.notify(item_id)
