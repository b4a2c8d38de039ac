from posts.images.models import Image
from yolonews.core.background.jobs import job

from ..hosts.models import Host
from .models import Mirror


@job("mirrors", daily=True)
def look_after_mirrors() -> None:
    Mirror.objects.ask_again()
    Mirror.objects.drop_old_threads()
    if Host.objects.names():  # of those threads, and of remote accounts that have erased themselves
        Image.objects.forget_unused()
