from yolonews.core.background.jobs import job

from .models import Curation


@job("pins", every=300)
def end_pins() -> None:
    Curation.objects.end_pins()
