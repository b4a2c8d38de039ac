from typing import Any

from yolonews.core.background.events import handles
from yolonews.core.background.jobs import job

from .models import Erasure


@handles("Erased")
def follow_traces(**payload: Any) -> None:
    Erasure.objects.follow_traces(**payload)


@job("flush_erased", every=10)
def flush() -> None:
    Erasure.objects.flush()
