from yolonews.core.background.jobs import job

from .models import Schedule


@job("recur", every=15)
def publish_due() -> None:
    Schedule.objects.publish_due()
