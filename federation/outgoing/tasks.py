from yolonews.core.background.jobs import job

from .models import Letter


@job("trim_letters", every=600)
def trim() -> None:
    Letter.objects.trim()
