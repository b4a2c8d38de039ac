from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.http import http_date
from django.utils.translation import gettext as _

from accounts.models import User, id_of
from yolonews.core import clock, pictures
from yolonews.core import keys as core_keys
from yolonews.core.http import throttles
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, batches, digest
from yolonews.core.store.outages import best_effort
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text.links import PROXY_PATH, UPLOAD_PATH, host_in, image_uri, proxy_path
from yolonews.core.text.validation import Unacceptable, checked_reason

from . import keys


@dataclass(frozen=True)
class Image:
    """An outside image that some saved text shows."""

    objects: ClassVar[ImageManager]

    url: str
    time: float
    blocked: bool
    type: str
    checksum: str
    etag: str
    modified: str
    is_fresh: bool
    failure: str
    used_in: tuple[str, ...]

    @classmethod
    def from_record(cls, record: Record) -> Image:
        return cls(
            url=record["uri"],
            time=float(record["created_at"]),
            blocked=record.get("status") == "Blocked",
            **{name: record.get(name, "") for name in ("type", "checksum", "etag", "modified")},
            is_fresh=record["fresh"],
            failure=record["failure"],
            used_in=tuple(record["uses"]),
        )

    @property
    def path(self) -> str:
        return proxy_path(self.url)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)

    @property
    def needs_fetching(self) -> bool:
        is_upload = self.url.startswith("/")
        is_unwanted = not settings.GRAVATAR and f".{host_in(self.url)}".endswith(".gravatar.com")
        return not (self.blocked or self.is_fresh or self.failure or is_upload or is_unwanted)


READ = Script("posts/images/read")
REQUEST = Script("posts/images/request")
RECORD_FETCH = Script("posts/images/record_fetch")
SET_BLOCKED = Script("posts/images/set_blocked")
FORGET = Script("posts/images/forget")
BLOCK_SPAMMERS = Script("posts/images/block_spammers")
fsck.register("posts/images/fsck")
BATCH_SIZE = 200


def file_name(uri: str, checksum: str) -> str:
    """Each version has its own file, so that the last good copy stays whole while the next is written."""
    name = digest(f"{uri} {checksum}")
    return f"{name[:2]}/{name[2:40]}"


def _keep(uri: str, content: bytes) -> dict[str, Any]:
    content_type, checksum = pictures.type_of(content), hashlib.sha1(content).hexdigest()
    name = file_name(uri, checksum)
    if not (default_storage.exists(name) and default_storage.size(name) == len(content)):
        default_storage.delete(name)  # what a killed worker left half written
        if (saved := default_storage.save(name, ContentFile(content))) != name:
            default_storage.delete(saved)  # another worker was quicker
    return {"type": content_type, "checksum": checksum, "size": len(content)}


def _download(image: Image) -> dict[str, Any]:
    from yolonews.core.http.fetching import FetchFailed, fetch

    validators = {"If-None-Match": image.etag, "If-Modified-Since": image.modified}
    try:
        response = fetch(
            image.url,
            max_size=settings.MAX_IMAGE_SIZE,
            seconds=settings.IMAGE_TIMEOUT,
            headers={
                name: value for name, value in validators.items() if value and value.isascii()
            },
        )
        modified = response.headers.get("Last-Modified", "")
        updated = modified or image.modified or http_date(clock.now())
        if response.status_code == 304 and image.checksum:
            return {"updated": updated}
        copy = _keep(image.url, response.content)
    except (FetchFailed, Unacceptable) as failure:
        return {"failure": str(failure)}
    return {
        "updated": updated,
        "copy": copy | {"etag": response.headers.get("ETag", ""), "modified": modified},
    }


class ImageManager(Manager[Image]):
    noun = "image"

    def fetch_many(self, uris: Iterable[str]) -> list[Image]:
        return list(map(Image.from_record, READ(uris=list(uris))))

    def seen_by(self, viewer: User | None, uris: Iterable[str]) -> list[Image]:
        return list(
            map(Image.from_record, READ(uris=list(uris), for_reader=True, viewer=id_of(viewer)))
        )

    def get(self, uri: str, viewer: User | None) -> Image:
        # Any other word could name one of the keys beside the records, such as `img/latest`.
        uris = [uri] if uri.startswith(("http://", "https://", "/")) else []
        return self.found(next(iter(self.seen_by(viewer, uris)), None))

    def content_of(self, image: Image) -> bytes | None:
        """The last good copy, at once. If a newer one is due, a worker is asked for it."""
        content = None
        if image.blocked:
            return None
        if image.checksum:
            with (
                suppress(FileNotFoundError),
                default_storage.open(file_name(image.url, image.checksum)) as file,
            ):
                content = file.read()
        lost = bool(image.checksum) and content is None
        if lost or image.needs_fetching:
            with best_effort():
                REQUEST(uri=image.url, lost=lost)
        return content

    def retry(self, member: User, url: str) -> Image:
        """Fetches an image again, without waiting for its failure to be forgotten."""
        throttles.spend("IMAGE_RETRY_RATE", _("Too many retries."), member.id)
        image = self.get(self._uri_of(url), member)
        if image.failure and not image.blocked:
            self.redis.delete(keys.image_failure(image.url), keys.image_requested(image.url))
            REQUEST(uri=image.url, lost=False)
        return self.get(image.url, member)

    def at(self, url: str, viewer: User) -> Image:
        return self.get(self._uri_of(url), viewer)

    def _uri_of(self, url: str) -> str:
        """From its original address or from this site's, which is the one that a browser copies."""
        uri = image_uri(url.strip())
        if self.fetch_many([uri]):
            return uri
        if proxied := PROXY_PATH.search(url):
            return image_uri(bytes.fromhex(proxied[1]).decode(errors="replace"))
        return upload[0] if (upload := UPLOAD_PATH.search(url)) else uri

    def refresh(self, uri: str) -> None:
        for image in self.fetch_many([uri]):
            if image.needs_fetching:
                for obsolete in RECORD_FETCH(uri=uri, **_download(image)):
                    default_storage.delete(file_name(*obsolete))

    def used(self) -> Iterator[list[str]]:
        """The URIs of all that any text shows, in batches. It scans all keys, so it is not for a request."""
        prefix = core_keys.image_uses("")
        names = self.redis.scan_iter(f"{prefix}*", count=2000)
        return batches((name.removeprefix(prefix) for name in names), BATCH_SIZE)

    def forget_unused(self, account: dict[str, Any] | None = None) -> None:
        """Those that only this closed account used; or else those that only erased or dropped texts did."""
        for uris in self.used():
            for copy in FORGET(account=account, uris=uris):
                default_storage.delete(file_name(*copy))

    def block_all_by(self, spammer: User) -> None:
        for uris in self.used():
            for copy in BLOCK_SPAMMERS(user=spammer.id, name=spammer.username, uris=uris):
                default_storage.delete(file_name(*copy))

    def listed(self, moderator: User, blocked: bool, window: Window = FIRST_PAGE) -> Page[Image]:
        moderator.require_moderator()
        start, key = (
            offset_of(window.cursor),
            keys.blocked_images() if blocked else core_keys.latest_images(),
        )
        uris = self.redis.lrange(key, start, start + window.limit)
        following = str(start + window.limit) if len(uris) > window.limit else None
        return Page(self.seen_by(moderator, uris[: window.limit]), following)

    def set_blocked(self, moderator: User, url: str, blocked: bool, reason: str = "") -> Image:
        moderator.require_moderator()
        uri = self.at(url, moderator).url
        if checksum := SET_BLOCKED(
            actor=moderator.id, uri=uri, blocked=blocked, reason=checked_reason(reason)
        ):
            default_storage.delete(file_name(uri, checksum))
        return self.get(uri, moderator)


Image.objects = ImageManager()
