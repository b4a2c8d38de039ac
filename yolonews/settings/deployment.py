"""Where the site keeps its data and how it is reached."""

import hashlib
import os
import tempfile
from pathlib import Path
from urllib.parse import quote, urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from yolonews.core.environment import in_bytes, kept_secret, list_option, networks_option, option

from . import machine
from .redis_urls import database_after, sentinel_address

DATA_DIR = (
    Path(
        option(
            "DATA_DIR", "./data", "Holds the private Redis, the generated secret key and caches."
        )
    )
    .expanduser()
    .resolve()
)
_secret_key = option(
    "SECRET_KEY",
    "",
    "Hosts of one site must share it. Unset: generated, and kept in the data folder.",
)
SECRET_KEY_FILE = None if _secret_key else DATA_DIR / "secret_key"
# Lazy, so that a command run in the wrong place leaves no data folder there.
SECRET_KEY = _secret_key or lazy(kept_secret, str)(SECRET_KEY_FILE)

# `serve --domain` leaves its address there, for the links in what other commands send.
HTTPS_URL_FILE = DATA_DIR / "https_url"
HTTPS_URL = HTTPS_URL_FILE.read_text() if os.access(HTTPS_URL_FILE, os.R_OK) else ""
SITE_URL = (
    option(
        "SITE_URL",
        "",
        "The public address; allowed hosts and secure cookies follow from it. Unset: from `serve`'s options.",
    ).rstrip("/")
    or HTTPS_URL
    or "http://127.0.0.1:8000"
)
ACME_URL = option(
    "ACME_URL",
    "https://acme-v02.api.letsencrypt.org/directory",
    "The directory of the certificate authority that `serve --domain` asks.",
)
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured("YOLONEWS_SITE_URL must look like https://news.example.org.")
ALLOWED_HOSTS = [
    f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname,
    "localhost",
    "127.0.0.1",
    "[::1]",
    *list_option("ALLOWED_HOSTS", "Other host names to answer to, separated by commas."),
]
HTTPS = _site.scheme == "https"
LIVE_URL = option(
    "LIVE_URL",
    "",
    "The live process's public address. Unset: the next port up if the site's address has one, else its `/live`.",
).rstrip("/") or (
    f"{SITE_URL.rpartition(':')[0]}:{_site.port + 1}"
    if _site.port and SITE_URL != HTTPS_URL
    else f"{SITE_URL}/live"
)
BOARD_TIME_ZONE = option(
    "BOARD_TIME_ZONE", "UTC", "The zone of the times on boards, such as `Europe/Paris`."
)
DEFAULT_TIME_ZONE = option(
    "DEFAULT_TIME_ZONE", "UTC", "For visitors, and members who have chosen none."
)
for name, zone in (("BOARD", BOARD_TIME_ZONE), ("DEFAULT", DEFAULT_TIME_ZONE)):
    try:
        ZoneInfo(zone)
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"YOLONEWS_{name}_TIME_ZONE must look like Europe/Paris."
        ) from None
TRUSTED_PROXIES = networks_option(
    "TRUSTED_PROXIES",
    "Addresses or CIDRs whose `X-Forwarded-For` is believed. Unset: this machine, if the site listens only on loopback.",
)
FETCH_ALLOW = networks_option(
    "FETCH_ALLOW", "Private networks that image and title fetches may reach, as CIDRs."
)
_image_dir = option(
    "IMAGE_DIR",
    "",
    "The image cache, which all hosts of a site must share. Unset: `images` in the data folder.",
)
IMAGE_DIR = Path(_image_dir or DATA_DIR / "images")
UPLOAD_DIR = Path(
    option(
        "UPLOAD_DIR",
        "",
        "Members' pictures, which are no cache. All hosts must share it. "
        "Unset: `uploads` in `YOLONEWS_IMAGE_DIR` if that is set, and else in the data folder.",
    )
    or Path(_image_dir or DATA_DIR, "uploads")
)
GRAVATAR = option("GRAVATAR", True, "With `off`, the site never asks Gravatar for anything.")

REDIS_SOCKET = DATA_DIR / "redis.sock"
if len(bytes(REDIS_SOCKET)) > 100:  # the kernel's limit on a socket's path
    # Nobody else can guess it, and unlike the secret key, a restore doesn't change it.
    _digest = hashlib.sha256(
        bytes(DATA_DIR) + kept_secret(DATA_DIR / "socket_key").encode()
    ).hexdigest()[:16]
    REDIS_SOCKET = Path(tempfile.gettempdir()) / f"yolonews-{_digest}.sock"

_redis_url = option(
    "REDIS_URL", "", "Site data goes in this URL's database. Unset: use the private Redis."
)
PRIVATE_REDIS = not _redis_url
REDIS_URL = _redis_url or f"unix://{quote(str(REDIS_SOCKET))}?db=0"
CACHE_URL = option(
    "CACHE_URL", "", "Redis for caches and throttles. Unset: the database after the site's."
) or database_after(REDIS_URL, 1)
BROKER_URL = option(
    "BROKER_URL", "", "Redis for Celery. Unset: the second database after the site's."
) or database_after(REDIS_URL, 2)
REDIS_SENTINELS = [
    sentinel_address(address)
    for address in list_option(
        "REDIS_SENTINELS",
        "Sentinels as `host:port`, with commas. The host in `YOLONEWS_REDIS_URL` is then the name of the primary.",
    )
]
if REDIS_SENTINELS and not REDIS_URL.startswith("redis"):
    raise ImproperlyConfigured(
        "YOLONEWS_REDIS_SENTINELS needs a YOLONEWS_REDIS_URL such as redis://mymaster/0."
    )
REDIS_SERVICE = urlsplit(REDIS_URL).hostname
REDIS_SENTINEL_PASSWORD = option("REDIS_SENTINEL_PASSWORD", "", "The sentinels' own password.")
WAIT_FOR_REPLICAS = option(
    "WAIT_FOR_REPLICAS",
    1 if REDIS_SENTINELS else 0,
    "Replicas that must have a write before it is acknowledged. With Sentinel, the default is `1`.",
)
REDIS_DURABILITY = option(
    "REDIS_DURABILITY",
    "checked",
    "`serve` refuses a remote Redis that can lose or tear a write. With `provider`, that is its provider's affair.",
)
if REDIS_DURABILITY not in ("checked", "provider"):
    raise ImproperlyConfigured("YOLONEWS_REDIS_DURABILITY must be checked or provider.")
BACKUP_DIR = Path(
    option("BACKUP_DIR", "", "For nightly backups. Unset: `backups` in the data folder.")
    or DATA_DIR / "backups"
)
BACKUPS_KEPT = option(
    "BACKUPS_KEPT",
    7,
    "Nightly backups of the private Redis; `0` turns them off, and the one before an upgrade.",
)
METRICS_TOKEN = option(
    "METRICS_TOKEN", "", "A bearer token for `/metrics`. Unset: only an admin's will do."
)
PAGE_CACHE_LIFETIME = option(
    "PAGE_CACHE_LIFETIME",
    3.0,
    "Seconds for which pages and the ranking are cached, and so scores may lag for visitors. `0` turns that off.",
)
REDIS_TIMEOUT = option("REDIS_TIMEOUT", 1.5, "Seconds a request waits for Redis before its 503.")
RUSH_PATIENCE = option(
    "RUSH_PATIENCE", 0.5, "Seconds for which a rush of sign-ins may queue, before some get a 503."
)
REDIS_MAX_MEMORY = option(
    "REDIS_MAX_MEMORY",
    "",
    "The private Redis's limit, such as `2gb`; `0` is none. "
    "Unset: two thirds of the machine's or container's memory, after 500 MB for the site's processes.",
)
REDIS_MEMORY_LIMIT = (
    in_bytes("REDIS_MAX_MEMORY", REDIS_MAX_MEMORY)
    if REDIS_MAX_MEMORY
    else machine.share_for_redis(machine.memory())
)
DISK_RESERVE = in_bytes(
    "DISK_RESERVE",
    option(
        "DISK_RESERVE",
        "0",
        "With less free on the private Redis's disk, such as `1gb`, writes are refused. "
        "`0` is 100 MB, or a tenth of a small disk.",
    ),
)
