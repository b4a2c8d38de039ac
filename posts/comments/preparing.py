"""Keeps this host's ready threads. One process at a time does so, under a lock."""

import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

from django.conf import settings

from yolonews.core import clock, languages, locks
from yolonews.core.site import Site
from yolonews.core.store.manager import batches
from yolonews.core.store.outages import as_refusal
from yolonews.core.text.markup import Unformatted

from ..lists.rendering import VISITOR
from ..models import Post
from . import archive, ready
from .rendering import lay_out
from .threads import Thread

LOCK = "threads"
STEP_SIZE = 20
PAUSE = 5
PAUSE_AFTER_FAILURE = 60
# It shares a process with readers, so it rests this many times as long as it works.
REST = 1
# Hosts' clocks differ a little from Redis's.
OVERLAP = 60
FREE_BYTES_LEFT = 10**9

logger = logging.getLogger(__name__)


def _write(post: Post) -> None:
    branch = Thread.objects.read(post).branch
    if branch.next or any(isinstance(each.html, Unformatted) for each in branch.comments):
        return
    times = [comment.time for comment in branch.comments]
    ends_of_voting = (end for each in times if (end := each + settings.VOTE_WINDOW) > clock.now())
    until = min(chain(map(clock.next_age, times), ends_of_voting), default=0)
    with languages.speaking(*ready.locale()):
        html = b"".join(lay_out(branch, post, 0, VISITOR).pieces)
    ready.write(post, ready.Ready(branch.version, until, html))


def _is_current(post: Post) -> bool:
    stored = ready.read(post)
    return stored is not None and stored.thread_version == Thread.objects.version(post.id)


def refresh(post_ids: list[int]) -> None:
    """Afterwards each has a file that is current, or none."""
    is_open = not Site.read().is_for_members
    has_room = shutil.disk_usage(settings.DATA_DIR).free > FREE_BYTES_LEFT + settings.DISK_RESERVE
    for post_id in post_ids:
        try:
            post = Post.objects.fetch(post_id) if is_open else None
            if not (post and ready.is_wanted(post)):
                ready.path_of(post_id).unlink(missing_ok=True)
            elif not _is_current(post):
                ready.path_of(post_id).unlink(missing_ok=True)
                if has_room:
                    _write(post)
        except (KeyError, ValueError):  # a damaged record must not hold up the others
            logger.exception("Thread %s can't be prepared. Run `fsck`.", post_id)
            ready.path_of(post_id).unlink(missing_ok=True)


def _has_file(post_id: int) -> bool:
    return ready.path_of(post_id).exists()


def _everything() -> Iterator[int]:
    """The posts that have a file, and then the others."""
    for other in ready.home().glob("*"):
        if other != ready.folder():
            shutil.rmtree(other, ignore_errors=True)
    yield from (int(file.name) for file in ready.folder().glob("*/*") if file.name.isdecimal())
    yield from (post_id for post_id in archive.public_posts() if not _has_file(post_id))


def _stamp() -> Path:
    """It holds the time at which the last whole round began."""
    return ready.folder() / "done"


def _last_round() -> float:
    with suppress(OSError, ValueError):
        return float(_stamp().read_text())
    return 0


class Preparer:
    """Goes round all threads once a day. Meanwhile it follows changes, so that erased words soon leave the disk."""

    def __init__(self) -> None:
        self.round_started = _last_round()
        self.followed_until = self.round_started or clock.now()
        self.left: Iterator[list[int]] | None = None

    def step(self) -> bool:
        """Says whether more is waiting."""
        now = clock.now()
        for changed in batches(
            filter(_has_file, archive.changed_since(self.followed_until - OVERLAP)), STEP_SIZE
        ):
            refresh(changed)
        self.followed_until = now
        if self.left is None and now > self.round_started + clock.DAY:
            self.left, self.round_started = batches(_everything(), STEP_SIZE), now
        if self.left and (post_ids := next(self.left, None)):
            refresh(post_ids)
        elif self.left:
            self.left = None
            with suppress(OSError):  # on a full disk, only the next process goes round again
                _stamp().parent.mkdir(parents=True, exist_ok=True)
                _stamp().write_text(str(self.round_started))
        return self.left is not None


def _keep() -> None:
    while True:
        try:
            with locks.wait_for(LOCK):
                preparer = Preparer()
                while True:
                    started = time.monotonic()
                    time.sleep(REST * (time.monotonic() - started) if preparer.step() else PAUSE)
        except Exception as error:
            if not as_refusal(error):
                logger.exception("Old threads can't be prepared, and will be tried again.")
            time.sleep(PAUSE_AFTER_FAILURE)


@cache
def keep_in_background() -> None:
    """Each web process calls this. One gets the lock, and another takes over if that one dies."""
    threading.Thread(target=_keep, name="threads", daemon=True).start()
