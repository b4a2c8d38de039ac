from yolonews.core.background.jobs import job

from .models import Mirror


@job("mirrors", daily=True)
def look_after_mirrors() -> None:
    Mirror.objects.ask_again()
    Mirror.objects.drop_old_threads()
