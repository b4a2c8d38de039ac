from accounts.dashboard.models import Dashboard
from accounts.models import User
from yolonews.core.background.events import handles
from yolonews.core.background.jobs import job

from .archive import pack_old_comments
from .models import Comment


@handles("CommentCreated")
def notify_subscribers(comment_id: int) -> None:
    comment = Comment.objects.fetch(comment_id)
    if comment and not comment.deleted:
        Dashboard.objects.notify_subscribers(
            comment.post_id, User.objects.get(comment.user_id), comment.time, comment.id
        )


@job("pack", daily=True)
def pack() -> None:
    pack_old_comments()
