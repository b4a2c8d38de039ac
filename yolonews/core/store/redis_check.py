"""Finds out at start-up whether a Redis can hold the site, rather than with a member's write."""

from django.conf import settings
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from .. import keys, store
from . import health
from .outages import as_refusal


def script_problem() -> str | None:
    try:
        store.client().eval("#!lua flags=no-writes\nreturn 1", 0)
    except NoPermissionError:
        return "Redis's ACL doesn't let the site run scripts. Give its user +@scripting."
    except ResponseError as error:
        if as_refusal(error):
            raise
        version = health.info().get("redis_version", "older")
        return f"The site needs Redis 7.0 or newer, or Valkey, with Lua. This one is {version}."
    return None


def _channel_problem() -> str | None:
    try:
        store.client().publish(keys.push_id(), 0)
    except NoPermissionError:
        return (
            "Redis's ACL doesn't let the site publish, which live pages need. "
            "Give its user the channels &* and +@pubsub."
        )
    return None


def _database_problem(name: str, url: str) -> str | None:
    try:
        with store.connect(url, health.PATIENCE) as redis:
            redis.exists("anything")
    except ResponseError as error:
        return (
            f"Redis refuses the database of the {name} ({error}). The site needs three: "
            "raise `databases`, or name others in YOLONEWS_CACHE_URL and YOLONEWS_BROKER_URL."
        )
    except RedisError:
        pass  # another Redis that is away for now: pages can be read meanwhile
    return None


def serving_problem() -> str | None:
    """What only a running site needs, and a command such as `backup` doesn't."""
    return (
        _channel_problem()
        or _database_problem("cache", settings.CACHE_URL)
        or _database_problem("task queue", settings.BROKER_URL)
    )
