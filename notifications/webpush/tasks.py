from yolonews.core.background import queues
from yolonews.core.background.events import handles

from .models import Subscription


@handles("NotificationToPush")
def queue(user_id: int, notification_id: int) -> None:
    Subscription.objects.queue(user_id, notification_id)


@queues.hooks.handles("PushDue")
def push(user_id: int, notification_id: int, device: str) -> None:
    Subscription.objects.push(user_id, notification_id, device)
