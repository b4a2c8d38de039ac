from yolonews.core.jobs import job

from .models import Karma


@job("karma", daily=True)
def settle_karma() -> None:
    Karma.objects.settle()
