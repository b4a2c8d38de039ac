from yolonews.core.background.events import handles

from .models import Inbox


@handles("NotificationsOutdated")
def review_place(place: int) -> None:
    Inbox.objects.review_place(place)
