from yolonews.core.background.events import handles

from .history import Revision


@handles("ItemPublished", "ItemChanged")
def update_credits(kind: str, item_id: int, is_first: bool) -> None:
    if kind == "post":
        Revision.objects.update_credits(item_id)
