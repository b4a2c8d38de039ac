from yolonews.core.background.jobs import job
from yolonews.core.store import health


@job("memory", daily=True)
def note_memory() -> None:
    health.note_memory()
