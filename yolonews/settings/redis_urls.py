from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

DATABASE_COUNT = 16


def database_after(url: str, steps: int) -> str:
    """The same server's URL with a later database number."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    on_socket = parts.scheme == "unix"
    current = query.pop("db", "" if on_socket else parts.path.strip("/")) or "0"
    if parts.scheme not in ("redis", "rediss", "unix") or not current.isdecimal():
        raise ImproperlyConfigured(
            "YOLONEWS_REDIS_URL must look like redis://host:6379/0, rediss://host:6379/0 "
            "or unix:///path/redis.sock?db=0."
        )
    database = (int(current) + steps) % DATABASE_COUNT
    if on_socket:
        return f"unix://{parts.netloc}{parts.path}?{urlencode({**query, 'db': database})}"
    return parts._replace(path=f"/{database}", query=urlencode(query)).geturl()


def sentinel_address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (host and port.isdecimal()):
        raise ImproperlyConfigured(
            "YOLONEWS_REDIS_SENTINELS must look like 10.0.0.1:26379,10.0.0.2:26379."
        )
    return host.strip("[]"), int(port)
