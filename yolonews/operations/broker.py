"""Tells Celery and RedBeat where Redis is. Each spells sockets, TLS and Sentinel its own way."""

import logging
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.conf import settings
from redbeat.schedulers import RedBeatScheduler, get_redis  # type: ignore[import-untyped]

# So that a connection to a primary that vanished is given up.
TIMEOUTS = {"socket_timeout": 5, "socket_connect_timeout": 3, "health_check_interval": 5}
# Lost tasks are offered again anyway. Noting each takes a write, of which a worker would die
# when Redis is full.
TRANSPORT = {"ack_emulation": False, **TIMEOUTS}
VERIFICATION = {"none": ssl.CERT_NONE, "optional": ssl.CERT_OPTIONAL, "required": ssl.CERT_REQUIRED}
# For this long after the leading beat is killed, no other takes its place.
LEAD_SECONDS = 6

logger = logging.getLogger(__name__)


def _tls(query: str) -> dict[str, Any]:
    given = {name: value for name, value in parse_qsl(query) if name.startswith("ssl_")}
    return given | {"ssl_cert_reqs": VERIFICATION[given.get("ssl_cert_reqs", "required")]}


def celery_options() -> dict[str, Any]:
    url = urlsplit(settings.BROKER_URL)
    options = {
        "redbeat_redis_url": settings.BROKER_URL,
        "redbeat_redis_options": TIMEOUTS,
        "broker_transport_options": TRANSPORT,
    }
    if url.scheme == "unix":
        return options | {
            "broker_url": f"redis+socket://{url.netloc}{url.path}?{url.query.replace('db=', 'virtual_host=')}"
        }

    tls = _tls(url.query) if url.scheme == "rediss" else None
    options |= {"broker_url": url._replace(query="").geturl(), "broker_use_ssl": tls}
    if not settings.REDIS_SENTINELS or url.hostname != settings.REDIS_SERVICE:
        return options

    credentials = "".join(url.netloc.rpartition("@")[:2])
    addresses = (
        f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        for host, port in settings.REDIS_SENTINELS
    )
    sentinel = {
        "password": settings.REDIS_SENTINEL_PASSWORD or None,
        "socket_timeout": 1,
        **({"ssl": True, **tls} if tls else {}),
    }
    return options | {
        "broker_url": ";".join(
            f"sentinel://{credentials}{address}{url.path}" for address in addresses
        ),
        "broker_transport_options": {
            "master_name": url.hostname,
            "sentinel_kwargs": sentinel,
            **TRANSPORT,
        },
        "redbeat_redis_url": "redis-sentinel://",
        "redbeat_redis_use_ssl": tls,
        "redbeat_redis_options": {
            "sentinels": settings.REDIS_SENTINELS,
            "service_name": url.hostname,
            "sentinel_kwargs": sentinel,
            "username": unquote(url.username or "") or None,
            "password": unquote(url.password or "") or None,
            "db": int(url.path.strip("/") or 0),
            **TIMEOUTS,
        },
    }


class Scheduler(RedBeatScheduler):  # type: ignore[misc]
    """Waits out an outage, of which RedBeat's own would die. Of several beats, one leads."""

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options | {"lazy": True})
        self.lead = get_redis(app).lock("redbeat::lead", timeout=LEAD_SECONDS, blocking=False)
        self.has_schedule = self.is_failing = False

    def _leads(self) -> bool:
        if self.lead.owned():
            return bool(self.lead.reacquire())
        self.has_schedule = False  # a Redis that lost the lock may have lost that too
        return bool(self.lead.acquire())

    def tick(self, **options: Any) -> float:
        wait = 1.0
        try:
            if self._leads():
                if not self.has_schedule:
                    self.setup_schedule()
                    self.has_schedule = True
                wait = super().tick(**options)
            self.is_failing = False
        except Exception as error:
            if not self.is_failing:
                logger.warning("Can't schedule jobs: %s", error)
            self.is_failing = True
        return wait

    def maybe_due(self, entry: Any, **options: Any) -> float:
        is_due, wait = entry.is_due()
        if is_due:
            self.apply_async(entry, **options)
        return float(wait)

    def close(self) -> None:
        with suppress(Exception):  # the lead then passes on when its time is up
            self.lead.release()
        super().close()
