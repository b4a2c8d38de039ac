from yolonews.core.background.events import handles
from yolonews.core.background.jobs import job

from . import archive


@job("pack", daily=True)
def pack() -> None:
    archive.seal_quiet_threads()


@handles("SealedTextReplaced")
def scrub(since: float) -> None:
    archive.scrub()
