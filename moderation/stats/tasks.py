from django.conf import settings

from yolonews.core.background.jobs import job

from .models import Statistics


@job("stats", every=settings.STATS_INTERVAL)
def roll_up() -> None:
    Statistics.objects.roll_up()
