"""Tells Celery and RedBeat where Redis is. Each spells sockets, TLS and Sentinel its own way."""

import ssl
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.conf import settings

# So that a connection to a primary that vanished is given up.
TIMEOUTS = {"socket_timeout": 10, "socket_connect_timeout": 3}
VERIFICATION = {"none": ssl.CERT_NONE, "optional": ssl.CERT_OPTIONAL, "required": ssl.CERT_REQUIRED}


def _tls(query: str) -> dict[str, Any]:
    given = {name: value for name, value in parse_qsl(query) if name.startswith("ssl_")}
    return given | {"ssl_cert_reqs": VERIFICATION[given.get("ssl_cert_reqs", "required")]}


def celery_options() -> dict[str, Any]:
    url = urlsplit(settings.BROKER_URL)
    options = {"redbeat_redis_url": settings.BROKER_URL, "redbeat_redis_options": TIMEOUTS}
    if url.scheme == "unix":
        return options | {
            "broker_url": f"redis+socket://{url.netloc}{url.path}?{url.query.replace('db=', 'virtual_host=')}"
        }

    tls = _tls(url.query) if url.scheme == "rediss" else None
    options |= {
        "broker_url": url._replace(query="").geturl(),
        "broker_use_ssl": tls,
        "broker_transport_options": TIMEOUTS,
    }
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
            **TIMEOUTS,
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
