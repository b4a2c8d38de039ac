from yolonews.core.background.events import handles

from .models import Timeline


@handles("ItemPublished", "PostImported")
def fan_out(kind: str, item_id: int, is_first: bool = False) -> None:
    if kind == "post":
        Timeline.objects.fan_out(item_id)
