"""Tells an outage (Redis is unreachable, or full) apart from a bug."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django_redis.exceptions import ConnectionInterrupted
from redis import exceptions

from ..errors import Refusal, Unavailable

RETRY_AFTER = 5
AWAY = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.MasterDownError,
    ConnectionInterrupted,
)
CANNOT_WRITE = (exceptions.OutOfMemoryError, exceptions.ReadOnlyError)
CANNOT_WRITE_REPLIES = ("MISCONF", "NOREPLICAS", "BUSY ", "UNBLOCKED")


def as_refusal(error: BaseException) -> Refusal | None:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, AWAY):
        detail = _("The site can't reach its database. Try again in a moment.")
    elif isinstance(error, CANNOT_WRITE) or (
        isinstance(error, exceptions.ResponseError) and str(error).startswith(CANNOT_WRITE_REPLIES)
    ):
        detail = _("The site can't save anything right now. Try again in a moment.")
    else:
        return None
    return Unavailable(detail, retry_after=RETRY_AFTER)


@contextmanager
def best_effort() -> Iterator[None]:
    """For writes that a read must not depend on, such as filling a cache."""
    try:
        yield
    except Exception as error:
        if not isinstance(as_refusal(error), Unavailable):
            raise
