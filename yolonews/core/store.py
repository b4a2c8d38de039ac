"""Connections to Redis."""

from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

# redis-py types each reply as "a value or an awaitable", which no caller could use.
Client = Any


def connect(url: str, timeout: float) -> Client:
    return Redis.from_url(
        url,
        decode_responses=True,
        protocol=2,
        socket_timeout=timeout,
        socket_connect_timeout=timeout,
        # A command that timed out may still have run; sent again, it would write twice.
        retry=Retry(NoBackoff(), 0),
    )


@cache
def client() -> Client:
    return connect(settings.REDIS_URL, settings.REDIS_TIMEOUT)


@cache
def cache_client() -> Client:
    return connect(settings.CACHE_URL, settings.REDIS_TIMEOUT)
