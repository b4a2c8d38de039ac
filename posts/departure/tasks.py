from yolonews.core.events import handles

from .models import Departure


@handles("AccountClosed")
def clean_up(user_id: int, former_name: str, erase: bool) -> None:
    Departure.objects.clean_up(user_id, former_name, erase)
