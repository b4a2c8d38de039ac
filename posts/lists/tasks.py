from yolonews.core.background.jobs import job

from ..models import Post


@job("best", daily=True)
def drop_old_posts_from_best() -> None:
    Post.objects.refresh_orders()
