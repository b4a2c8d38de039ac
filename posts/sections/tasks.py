from yolonews.core.background.events import handles
from yolonews.core.background.jobs import job

from .models import Section


@job("settle", every=600)
@handles("ListsUnsettled")
def settle(since: float = 0) -> None:
    """The job is for what `fsck` has found."""
    Section.objects.settle()


@handles("TagBecameSection")
def take_followers(section_id: int, tag: str) -> None:
    Section.objects.take_followers(section_id, tag)
