from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core import clock, languages, member_data
from yolonews.core.errors import Unavailable
from yolonews.core.files import whole_file
from yolonews.core.http import throttles, to_json
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script

from ..models import User
from . import keys


class Export:
    """All that the site keeps about a member. A request makes a small one itself, and a worker a large one."""

    objects: ClassVar[ExportManager]


ASK = Script("accounts/exports/ask")
TIME_TO_WRITE = 600
LIFETIME = clock.HOUR
RETRY_AFTER = 10


def _json(part: object) -> Iterator[bytes]:
    """A piece at a time, so that an iterator in it is never read whole."""
    if isinstance(part, Iterator):
        yield b"["
        for count, each in enumerate(part):
            yield b"," * bool(count)
            yield from _json(each)
        yield b"]"
    elif isinstance(part, dict) and any(isinstance(each, Iterator) for each in part.values()):
        for count, (name, each) in enumerate(part.items()):
            yield (b"," if count else b"{") + to_json(name) + b":"
            yield from _json(each)
        yield b"}"
    else:
        yield to_json(part)


def _folder() -> Path:
    return Path(settings.IMAGE_DIR, "exports")  # the one folder that web hosts and workers share


def _file(user_id: int, with_messages: bool) -> Path:
    return _folder() / f"{user_id}{'' if with_messages else '-without-messages'}.json"


def _if_small(user: User, with_messages: bool) -> BinaryIO | None:
    content, deadline = BytesIO(), time.monotonic() + settings.PAGE_RENDER_BUDGET
    for piece in _json(member_data.export(user, with_messages)):
        content.write(piece)
        if content.tell() > settings.MAX_PAGE_SIZE or time.monotonic() > deadline:
            return None
    content.seek(0)
    return content


class ExportManager(Manager[Export]):
    def download(self, user: User, with_messages: bool = True) -> BinaryIO:
        """A large one is refused with a 503 until it is ready, and is then given once."""
        with suppress(FileNotFoundError):
            ready = (path := _file(user.id, with_messages)).open("rb")
            path.unlink(missing_ok=True)
            return ready
        if not self.redis.exists(keys.export_wanted(user.id)):
            throttles.spend("EXPORT_RATE", _("Too many exports."), user.id)
            if content := _if_small(user, with_messages):
                return content
            ASK(user=user.id, with_messages=with_messages, seconds=TIME_TO_WRITE)
        raise Unavailable(
            _("Your data is being gathered. Ask for it again in a moment."),
            "export_pending",
            retry_after=RETRY_AFTER,
        )

    def write(self, user_id: int, with_messages: bool) -> None:
        _folder().mkdir(0o700, parents=True, exist_ok=True)
        user = User.objects.get(user_id)
        with languages.speaking(*user.locale), whole_file(_file(user_id, with_messages)) as file:
            file.writelines(_json(member_data.export(user, with_messages)))
        if User.objects.get(user_id).status == "closed":  # meanwhile
            self.delete(user_id)
        self.redis.delete(keys.export_wanted(user_id))

    def delete(self, user_id: int) -> None:
        for with_messages in (True, False):
            _file(user_id, with_messages).unlink(missing_ok=True)

    def delete_old(self) -> None:
        for file in _folder().glob("*.json"):
            with suppress(FileNotFoundError):
                if file.stat().st_mtime < clock.now() - LIFETIME:
                    file.unlink()


Export.objects = ExportManager()
