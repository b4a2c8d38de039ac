from yolonews.core.background.jobs import job

from .models import Karma


@job("karma", daily=True)
def settle_karma() -> None:
    Karma.objects.settle()
