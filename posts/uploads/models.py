from __future__ import annotations

import hashlib
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import ClassVar

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from yolonews.core import clock, pictures
from yolonews.core import keys as core_keys
from yolonews.core.caching import Topic
from yolonews.core.errors import NotFound, Refusal, Unavailable
from yolonews.core.files import whole_file
from yolonews.core.http import throttles
from yolonews.core.http.concurrency import Limiter
from yolonews.core.http.paths import path_to
from yolonews.core.store import disk, fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable, validated
from yolonews.core.wording import refusal

from . import keys


@dataclass(frozen=True)
class Upload:
    objects: ClassVar[UploadManager]

    name: str
    size: int = 0
    width: int = 0
    height: int = 0
    time: float = 0
    filename: str = ""  # of an attachment, which only an import brings

    @property
    def path(self) -> str:
        return path_to("upload", self.name)

    @property
    def url(self) -> str:
        return str(settings.SITE_URL) + self.path

    @property
    def file(self) -> Path:
        return Path(settings.UPLOAD_DIR, self.name[:2], self.name)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


ADD = Script("posts/uploads/add", changes=[Topic.PEOPLE])
DELETE = Script("posts/uploads/delete", changes=[Topic.PEOPLE])
BLOCK = Script("posts/uploads/block")
fsck.register("posts/uploads/fsck")
AVATAR_SIDE = 192

logger = logging.getLogger(__name__)
_encoding = Limiter(
    1, gettext_lazy("Many pictures are being uploaded right now. Try again in a moment.")
)


def _redrawn(content: bytes, as_avatar: bool) -> pictures.Redrawn:
    if len(content) > settings.MAX_UPLOAD_SIZE:
        megabytes = f"{settings.MAX_UPLOAD_SIZE / 1024**2:g}"
        raise Unacceptable(_("A picture can be at most %(size)s MB.") % {"size": megabytes})
    side = AVATAR_SIDE if as_avatar else settings.UPLOAD_SIDE
    return pictures.redrawn(content, side, square=as_avatar, still=as_avatar)


def write_file(file: Path, content: bytes) -> None:
    """It is whole and on the disk before Redis is told of it."""
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        if shutil.disk_usage(file.parent).free < disk.USUAL_RESERVE:
            raise OSError("The disk is nearly full.")
        with whole_file(file) as draft:
            draft.write(content)
    except OSError as error:
        logger.error("Can't save an upload in %s: %s", file.parent, error)
        raise Unavailable(_("The site can't save pictures right now.")) from None


class UploadManager(Manager[Upload]):
    def of(self, user: User) -> list[Upload]:
        """Newest first."""
        stored = self.redis.hgetall(keys.uploads(user.id)).items()
        return sorted((Upload(n, **orjson.loads(d)) for n, d in stored), key=lambda u: -u.time)

    def filename_of(self, upload: Upload) -> str:
        owner = self.redis.hget(core_keys.image(upload.path), "owner")
        return str(
            orjson.loads(self.redis.hget(keys.uploads(owner), upload.name) or "{}").get(
                "filename", ""
            )
        )

    def add(self, user: User, content: bytes, as_avatar: bool = False) -> Upload:
        """The same picture from the same member is the same upload, so a retry adds nothing."""
        throttles.spend("UPLOAD_RATE", _("Too many uploads."), user.id)
        with _encoding:
            webp, width, height = validated("file", _redrawn, content, as_avatar)
        name = hashlib.sha256(b"%d %s" % (user.id, webp)).hexdigest()[:32]
        upload = Upload(f"{name}.webp", len(webp), width, height, clock.now())
        is_new = not upload.file.exists()
        write_file(upload.file, webp)
        try:
            ADD(
                actor=user.id,
                name=upload.name,
                path=upload.path,
                checksum=hashlib.sha1(webp).hexdigest(),
                details={"size": upload.size, "width": width, "height": height},
                as_avatar=as_avatar,
            )
        except Refusal:
            if is_new:
                upload.file.unlink(missing_ok=True)
            raise
        if as_avatar and user.avatar != upload.path:
            self.remove_avatar(user)
        return upload

    def delete(self, user_id: int, name: str) -> None:
        upload = Upload(name)
        if not DELETE(user=user_id, name=name, path=upload.path):
            raise refusal("no_such_picture")
        upload.file.unlink(missing_ok=True)

    def remove_avatar(self, user: User) -> None:
        if user.avatar:
            with suppress(NotFound):
                self.delete(user.id, user.avatar.rpartition("/")[2])

    def block_all_by(self, spammer: User) -> None:
        for upload in self.of(spammer):
            BLOCK(path=upload.path)


Upload.objects = UploadManager()
