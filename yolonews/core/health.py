"""How Redis is doing."""

from django.conf import settings
from redis.exceptions import RedisError

from . import store

PATIENCE = 2


def connection_problem() -> str | None:
    try:
        with store.connect(settings.REDIS_URL, PATIENCE) as redis:
            redis.exists("anything")  # unlike PING, it works on a Redis that can't write
    except RedisError as error:
        return str(error)
    return None


def be_patient() -> None:
    """For commands and workers, where no reader is waiting for a quick 503."""
    settings.REDIS_TIMEOUT = 60
    store.client.cache_clear()
