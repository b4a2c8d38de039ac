"""The comments of quiet old threads as ready HTML, on this host's disk, for visitors.

Such threads are many, and each is seldom asked for, so no cache in memory helps. A file is used only while its
post and its thread have the versions that it was made from. `preparing.py` writes the files.
"""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import orjson
import zstandard
from django.conf import settings

from yolonews.core import clock, languages
from yolonews.core.languages import catalogs

from ..models import Post
from .threads import Thread

# What the HTML depends on, besides the translations.
SOURCES = ("posts/**/*.py", "yolonews/core/**/*.py", "yolonews/*.py", "templates/**/macros.html")
LIBRARIES = ("babel", "pygments", "pyromark")
SETTINGS = (
    "LANGUAGE",
    "DEFAULT_TIME_ZONE",
    "SITE_URL",
    "MAX_REPLY_DEPTH",
    "MAX_PAGE_SIZE",
    "MAX_URL_LENGTH",
    "VOTE_WINDOW",
)
IDS_IN_A_FOLDER = 10_000


class Ready(NamedTuple):
    thread_version: str
    until: float  # when an age in it goes up
    html: bytes


def home() -> Path:
    return Path(settings.DATA_DIR, "threads")


@cache
def _fingerprint() -> str:
    files = (file for pattern in SOURCES for file in sorted(settings.BASE_DIR.glob(pattern)))
    chosen = [getattr(settings, name) for name in SETTINGS]
    facts = repr((chosen, catalogs.prepare(), *map(version, LIBRARIES))).encode()
    return hashlib.sha256(b"".join([facts, *map(Path.read_bytes, files)])).hexdigest()[:12]


def folder() -> Path:
    """After an upgrade or a change of settings, it is another one."""
    return home() / _fingerprint()


def path_of(post_id: int) -> Path:
    return Path(
        f"{settings.DATA_DIR}/threads/{_fingerprint()}/{post_id // IDS_IN_A_FOLDER}/{post_id}"
    )


def locale() -> languages.Locale:
    return languages.Locale(settings.LANGUAGE, settings.DEFAULT_TIME_ZONE)


def is_wanted(post: Post) -> bool:
    return (
        post.commented_time < clock.now() - settings.PACK_COMMENTS_AFTER
        and 0 < post.comment_count <= settings.THREAD_PAGE_SIZE
        and post.is_listed
        and post.is_public
        and not post.merged_ids
    )


def _own_version(post: Post) -> str:
    """Its `version` also changes with any section."""
    return f"{post.version.partition(' ')[0]} {post.is_archived}"


def write(post: Post, ready: Ready) -> None:
    head = orjson.dumps((_own_version(post), ready.thread_version, ready.until))
    path, content = path_of(post.id), head + b"\n" + ready.html
    path.parent.mkdir(parents=True, exist_ok=True)
    # With a checksum, a file that is half written or damaged counts as missing.
    path.write_bytes(zstandard.ZstdCompressor(write_checksum=True).compress(content))


def read(post: Post) -> Ready | None:
    """The caller has yet to compare its `thread_version`."""
    # Unlike `decompress`, this doesn't believe the size that a damaged file claims.
    unpacker = zstandard.ZstdDecompressor().decompressobj()
    with suppress(OSError, ValueError, zstandard.ZstdError):
        head, _line_end, html = unpacker.decompress(path_of(post.id).read_bytes()).partition(b"\n")
        post_version, thread_version, until = orjson.loads(head)
        if unpacker.eof and post_version == _own_version(post) and clock.now() < until:
            return Ready(thread_version, until, html)
    return None


def html_of(post: Post) -> bytes | None:
    """All its comments in the best order, as a visitor sees them."""
    ready = is_wanted(post) and languages.current() == locale() and read(post)
    return ready.html if ready and ready.thread_version == Thread.objects.version(post.id) else None
