"""Finds out at start-up whether a Redis can hold the site, rather than with a member's write."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from redis.exceptions import NoPermissionError, RedisError, ResponseError

from .. import keys, store
from . import health
from .outages import as_refusal

DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "aof-load-truncated": "no",
    "maxmemory-policy": "noeviction",
}
FOR_A_MANAGED_ONE = "If a provider manages it, set YOLONEWS_REDIS_DURABILITY=provider."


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


def _unsafe_lines(redis: store.Client) -> list[str]:
    present = {name: value for each in DURABLE for name, value in redis.config_get(each).items()}
    return [f"{name} {value}" for name, value in DURABLE.items() if present.get(name) != value]


def _servers() -> Iterator[tuple[str, store.Client]]:
    """Under Sentinel the replicas too, since one of them will be the primary."""
    yield "Redis", store.client()
    if settings.REDIS_SENTINELS:
        pool = store.client().connection_pool
        for host, port in pool.sentinel_manager.discover_slaves(settings.REDIS_SERVICE):
            url = urlsplit(settings.REDIS_URL)
            account, at, _name = url.netloc.rpartition("@")
            address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            replica = url._replace(netloc=f"{account}{at}{address}").geturl()
            yield f"The replica at {address}", store.connect(replica, health.PATIENCE)


def _durability_problem() -> str | None:
    if settings.PRIVATE_REDIS:
        return None
    if settings.REDIS_DURABILITY == "provider":
        policy = health.info().get("maxmemory_policy", "noeviction")
        return (
            None
            if policy == "noeviction"
            else (
                f"Redis evicts keys ({policy}), and would drop data. Set maxmemory-policy to noeviction."
            )
        )
    for name, redis in _servers():
        try:
            if lines := _unsafe_lines(redis):
                return "\n".join(
                    [
                        f"{name} can lose or tear a write. Add to its configuration:",
                        "",
                        *lines,
                        "",
                        FOR_A_MANAGED_ONE,
                    ]
                )
        except ResponseError:
            return f"{name} forbids CONFIG GET, so the site can't check that it keeps every write. {FOR_A_MANAGED_ONE}"
        except RedisError:
            pass  # a replica that is away for now
    return None


def serving_problem() -> str | None:
    """What only a running site needs, and a command such as `backup` doesn't."""
    return (
        _durability_problem()
        or _channel_problem()
        or _database_problem("cache", settings.CACHE_URL)
        or _database_problem("task queue", settings.BROKER_URL)
    )
