from yolonews.core.background.jobs import job

from .archive import pack_old_comments


@job("pack", daily=True)
def pack() -> None:
    pack_old_comments()
