"""Erasure on request. It can't be undone, not even by restoring a backup."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

import orjson
from django.conf import settings
from django.core.files.storage import default_storage
from redis.exceptions import ResponseError

from accounts import keys as account_keys
from accounts.exports.models import Export
from accounts.models import Role, User
from accounts.writing import stored_writing
from posts import keys as post_keys
from posts.comments import archive, sealed
from posts.images.models import FORGET, Image, file_name
from posts.newsroom import keys as newsroom_keys
from posts.uploads.models import Upload
from yolonews.core import keys as core_keys
from yolonews.core import locks, member_data
from yolonews.core.background import queues
from yolonews.core.caching import Topic
from yolonews.core.files import whole_file
from yolonews.core.store import health
from yolonews.core.store.manager import Manager, Record, batches
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.links import UPLOAD_PATH
from yolonews.core.text.validation import checked_reason
from yolonews.core.wording import refusal

from ..reports import keys as report_keys
from ..review import keys as review_keys
from . import keys
from .names import ErasedNames, StandIn, digest_of

ERASE = Script("moderation/erasure/erase", changes=[Topic.POSTS, Topic.PEOPLE, Topic.SITE])
CLOSE_CASES = Script("moderation/erasure/close_cases")
SET_UNFLUSHED = Script("moderation/erasure/set_unflushed")
COPY_ENTRIES = Script("moderation/erasure/copy_entries")
RECORDS = {"user": account_keys.user, "post": post_keys.post}
BATCH_SIZE = 200
UNKNOWN = "former"
Entry = dict[str, str]


class Erasure:
    objects: ClassVar[ErasureManager]


class ErasureManager(Manager[Erasure]):
    def _record(self, kind: str, item_id: int) -> Record:
        found = (
            sealed.records([item_id])
            if kind == "comment"
            else self.read_hashes([RECORDS[kind](item_id)])
        )
        return next(iter(found), {})

    def erase(self, admin: User, kind: str, item_id: int, reason: str = "") -> None:
        """A `user`, `post` or `comment`."""
        admin.require(Role.ADMIN)
        reason = checked_reason(reason)
        if not (created := self._record(kind, item_id).get("createdTime")):
            raise refusal(f"no_such_{kind}")
        self._erase(kind, item_id, int(float(created)), actor=admin.id, reason=reason)
        self.keep_list_on_disk()

    def erase_picture(self, admin: User, url: str, reason: str = "") -> None:
        admin.require(Role.ADMIN)
        uri = Image.objects.at(url, admin).url
        self._erase("picture", uri, 0, actor=admin.id, reason=checked_reason(reason))
        self.keep_list_on_disk()

    def _erase(
        self, kind: str, item_id: Any, created: int, **args: object
    ) -> dict[str, Any] | None:
        own_keys = member_data.keys_to_delete(item_id) if kind == "user" else []
        if kind in ("post", "comment"):  # first, while the text still says which it has
            self._drop_pictures_of(kind, item_id, created)
        return ERASE(kind=kind, id=item_id, created=created, own_keys=own_keys, **args) or None

    def _drop_pictures_of(self, kind: str, item_id: int, created: int) -> None:
        """Unless another text shows them too."""
        stored = self._record(kind, item_id)
        if not stored or int(float(stored["createdTime"])) != created:
            return
        history = self.redis.lrange(newsroom_keys.revisions(item_id), 0, -1)
        text, own = stored.get("text", ""), {f"/{kind}s/{item_id}"}
        draft = self.redis.get(newsroom_keys.converted_to(item_id))
        if draft and self.redis.hget(post_keys.post(draft), "state") != "published":
            own.add(f"/posts/{draft}")
        writers = [stored["userId"], *stored.get("writers", "").split()]
        uploads = UPLOAD_PATH.findall(" ".join([text, *history]))
        for uri in {*stored_writing(text).images, *uploads}:
            if (uses := self._uses(uri)) and uses <= own:
                if self.redis.hget(core_keys.image(uri), "owner") in writers:
                    ERASE(kind="upload", id=uri, created=0)
                    self._delete_upload(uri)
                for copy in FORGET(
                    account={"id": 0, "former_name": ""}, uris=[uri], gone=dict.fromkeys(own, True)
                ):
                    default_storage.delete(file_name(*copy))

    def _uses(self, uri: str) -> set[str]:
        """Every upload is listed under its owner's profile, whether or not that shows it."""
        uses = set(self.redis.zrange(core_keys.image_uses(uri), 0, -1))
        owner = User.objects.fetch(int(self.redis.hget(core_keys.image(uri), "owner") or 0))
        return uses - {owner.path} if owner and uri not in owner.about + owner.avatar else uses

    def _delete_upload(self, uri: str) -> None:
        if owner := self.redis.hget(core_keys.image(uri), "owner"):
            Upload.objects.delete(int(owner), uri.rpartition("/")[2])
            Export.objects.delete(int(owner))

    def follow_traces(
        self, kind: str, item_id: Any, former_name: str = "", checksum: str = ""
    ) -> None:
        """For a worker."""
        if kind == "user":
            self._follow_account(item_id, former_name)
        elif kind in ("picture", "upload"):
            self._delete_upload(item_id)
            default_storage.delete(file_name(item_id, checksum))
        else:
            Export.objects.delete(int(self._record(kind, item_id)["userId"]))
        markup.forget_rendered()
        archive.scrub()
        self.redis.set(keys.unflushed(), "new")

    def _follow_account(self, user_id: int, former_name: str) -> None:
        open_cases = (case for case, _time in self.redis.zscan_iter(report_keys.open_cases()))
        for cases in batches(open_cases, 50):
            CLOSE_CASES(cases=cases, user=user_id)
        User.objects.finish_closing(user_id, former_name, erase=True)
        own = (self.redis.hget(account_keys.user(user_id), "nameDigests") or "").split()
        reviewers = (key.split("/")[1] for key in self.scan(review_keys.review_count))
        for name in {former_name, *(name for name in reviewers if digest_of(name) in own)}:
            User.objects.finish_renaming(user_id, name)
        for stream in (core_keys.audit_log(), *self.scan(core_keys.user_history)):
            self._rewrite(stream, ErasedNames.without_them)
        # These two are copied in any case, since a stream keeps the bytes of a deleted entry.
        self._rewrite(core_keys.push_log(), lambda _names, entry: entry, always=True)
        self._rewrite(
            core_keys.failed_events(),
            lambda names, entry: {} if names.are_in(str(entry)) else entry,
            always=True,
        )

    def _names(self) -> tuple[ErasedNames, int]:
        """And the number of erasures that they come from."""
        erasures = self.redis.hgetall(keys.erasures())
        stand_ins: dict[str, StandIn] = {}
        for entry, (until, *digests) in ((e, n.split()) for e, n in erasures.items() if n):
            if digests == ["?"]:  # an account that version 0.1 closed has no digests of its own
                retired = self.redis.smembers(account_keys.retired_names())
                stand_ins = (
                    dict.fromkeys(retired, StandIn(UNKNOWN, float(until), False)) | stand_ins
                )
            else:
                user = User.objects.fetch(int(entry.split()[1]))
                name = user.username if user and user.status == "closed" else UNKNOWN
                stand_ins |= dict.fromkeys(digests, StandIn(name, float(until)))
        return ErasedNames(stand_ins), len(erasures)

    def _rewrite(
        self, stream: str, change: Callable[[ErasedNames, Entry], Entry], always: bool = False
    ) -> None:
        """Entries keep their ids. An empty one is dropped."""
        outcome = "outdated"
        while outcome == "outdated":
            (names, count), copy = self._names(), keys.stream_copy(secrets.token_hex(8))
            start, outcome, is_changed = "-", "more", always
            while outcome == "more":
                old = self.redis.xrange(stream, start, count=BATCH_SIZE)
                new = [(id_, change(names, entry)) for id_, entry in old]
                start, is_changed = f"({old[-1][0]}" if old else start, is_changed or new != old
                if (is_last := len(old) < BATCH_SIZE) and not is_changed:
                    break
                entries = [[id_, *chain(*entry.items())] for id_, entry in new if entry]
                outcome = COPY_ENTRIES(
                    copy=copy,
                    entries=entries,
                    stream=stream if is_last else None,
                    last=start,
                    erasures=count,
                )
            self.redis.delete(copy)

    def flush(self) -> None:
        """Has Redis write its log anew, and once more when the mail that was waiting has left."""
        if not (state := self.redis.get(keys.unflushed())):
            return
        facts, has_mail = health.info(), self.redis.zcard(queues.mail.key)
        if facts.get("aof_rewrite_in_progress") or facts.get("aof_rewrite_scheduled"):
            return
        if state == "started" and facts.get("aof_last_bgrewrite_status", "ok") == "ok":
            SET_UNFLUSHED(old=state)
        elif not (self.redis.xlen(core_keys.events()) or (has_mail and state == "mail")):
            SET_UNFLUSHED(old=state, new="mail" if has_mail else "started")
            with suppress(ResponseError):  # a provider may forbid it; a failure shows in the status
                self.redis.bgrewriteaof()

    def keep_list_on_disk(self, after_import: bool = False) -> None:
        """Beside Redis, where a restore leaves it. What Redis has forgotten, or an import has brought, is erased again."""
        path = Path(settings.DATA_DIR, "erasures.json")
        if not (path.exists() or self.redis.exists(keys.erasures())):
            return
        with locks.wait_for("erasures"):
            on_disk = orjson.loads(path.read_bytes()) if path.exists() else {}
            in_redis = self.redis.hgetall(keys.erasures())
            for entry in on_disk.keys() - (() if after_import else in_redis.keys()):
                kind, name, created = entry.split()
                item_id = int(name) if kind in RECORDS else name
                if payload := self._erase(kind, item_id, int(created), names=on_disk[entry]):
                    self.follow_traces(**payload)
            if in_redis.keys() - on_disk.keys():
                with whole_file(path) as draft:
                    draft.write(orjson.dumps(on_disk | in_redis))


Erasure.objects = ErasureManager()
