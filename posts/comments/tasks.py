from accounts.dashboard.models import Dashboard
from accounts.models import User
from yolonews.core.background.events import handles

from .models import Comment


@handles("CommentCreated")
def notify_subscribers(comment_id: int) -> None:
    comment = Comment.objects.fetch(comment_id)
    if comment and not comment.deleted:
        Dashboard.objects.notify_subscribers(
            comment.post_id, User.objects.get(comment.user_id), comment.time, comment.id
        )
