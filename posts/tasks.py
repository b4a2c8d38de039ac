from django.conf import settings

from yolonews.core.background.jobs import job

from .models import Post


@job("rank", every=settings.RANK_INTERVAL)
def rerank() -> None:
    Post.objects.rerank()


@job("publish", every=15)
def publish_due() -> None:
    Post.objects.publish_due()
