from yolonews.core.background.events import handles

from .models import Inbox


@handles("NotificationsOutdated")
def review_thread(thread: int) -> None:
    Inbox.objects.review_thread(thread)
