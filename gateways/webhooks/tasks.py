from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core.background import queues
from yolonews.core.background.events import handles

from .models import Webhook


@handles("ItemPublished")
def item_created(kind: str, item_id: int, is_first: bool) -> None:
    manager = Post.objects if kind == "post" else Comment.objects
    if is_first and (item := manager.fetch(item_id)):
        Webhook.objects.queue(f"{kind}.created", item.id, item.time)


@handles("UserJoined")
def user_created(user_id: int) -> None:
    Webhook.objects.queue("user.created", user_id, User.objects.get(user_id).created_time)


@handles("ReportFiled")
def report_created(kind: str, item_id: int, time: float) -> None:
    Webhook.objects.queue("report.created", item_id, time, kind)


@queues.hooks.handles("WebhookDue")
def deliver(webhook_id: int, event: str, subject: int, time: float, kind: str) -> None:
    delivery = Webhook.objects.deliver(webhook_id, event, subject, time, kind)
    if delivery and delivery.status == 410:
        raise queues.PermanentFailure(f"Webhook {webhook_id} is gone.")
    if delivery and not delivery.succeeded:
        raise queues.TryLater(
            f"Webhook {webhook_id}: {delivery.error or delivery.status}", delivery.retry_after
        )
