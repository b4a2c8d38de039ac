"""Gives old records today's shape. It comes first in a migration, since the apps read no other."""

import re
from collections.abc import Iterator
from typing import Any

import orjson
from django.conf import settings

from boards import keys as board_keys
from moderation.reports import keys as report_keys
from posts import keys as post_keys
from posts.comments import keys as comment_keys
from transfer.importing import keys as import_keys
from yolonews.core import keys, store
from yolonews.core.http.paths import path_to
from yolonews.core.store.keyspace import Key
from yolonews.core.store.manager import batches
from yolonews.core.store.scripts import Script
from yolonews.core.wording import OWN_WORDS

from . import comments

ITEMS = Script("migrations/items")
CASES = Script("migrations/cases")
BATCH_SIZE = 500

# Format 2 stored a notice as a sentence, which began with who acted.
NOTICES = {
    "opened_board": r"opened this board\.",
    "closed_board": r"closed this board\.",
    "voted_for": r"voted for\.",
    "voted_against": r"voted against\.",
    "invited": r"invited (?P<member>\S+)\.",
    "broke_lock": r"broke a lock of (?P<member>\S+)\.",
    **{
        f"{verb.replace(' ', '_')}_article": rf"{verb} the article\. ?(?P<reason>.*)"
        for verb in ("submitted", "discarded", "published", "refused", "sent back")
    },
}
# By the name of an event that may still wait: today's, the kind of its item, and whether that is new.
EVENTS = {
    "PostCreated": ("ItemPublished", "post", True),
    "PostRestored": ("ItemPublished", "post", False),
    "PostImported": ("ItemPublished", "post", False),
    "PostChanged": ("ItemChanged", "post", False),
    "CommentCreated": ("ItemPublished", "comment", True),
}
# Format 2 noted only an imported item's id. No field has this digest, so a later import overwrites none.
UNKNOWN_DIGESTS = ",".join("?" * 8)


def item_ids() -> Iterator[list[int]]:
    last = int(store.client().get(post_keys.last_item_id()) or 0)
    return batches(range(1, last + 1), BATCH_SIZE)


def _all(key: Key) -> Iterator[str]:
    return store.client().scan_iter(key("*"), count=5000, _type=key.type)  # type: ignore[no-any-return]


def _entries(stream: str) -> Iterator[tuple[str, dict[str, Any]]]:
    start = "-"
    while entries := store.client().xrange(stream, start, count=BATCH_SIZE):
        yield from entries
        start = f"({entries[-1][0]}"


def _with_event(fields: dict[str, Any]) -> dict[str, Any]:
    if "event" in fields:
        return fields
    facts = {name: fields.pop(name) for name in ("action", "subject", "path")}
    if message := re.fullmatch(r"message (\d+)", facts["subject"]):
        facts["staff_path"] = path_to("moderate_item", "message", message[1])
    return fields | {"event": OWN_WORDS, "facts": orjson.dumps(facts)}


def _update_log(stream: str) -> None:
    """A stream's entries can't be changed, so it is copied, with their ids."""
    if all("event" in fields for _id, fields in _entries(stream)):
        return
    redis, copy = store.client(), f"migrating:{stream}"
    redis.unlink(copy)
    for entries in batches(_entries(stream), BATCH_SIZE):
        pipeline = redis.pipeline(transaction=False)
        for entry_id, fields in entries:
            pipeline.xadd(copy, _with_event(fields), entry_id)
        pipeline.execute()
    redis.rename(copy, stream)


def _update_notices() -> None:
    redis = store.client()
    for key in _all(board_keys.message):
        user_id, notice, sentence = redis.hmget(key, "userId", "notice", "msg")
        for name, pattern in NOTICES.items() if not (user_id or notice) else ():
            if found := re.fullmatch(rf"(?P<actor>\S+) {pattern}", sentence, re.DOTALL):
                facts = orjson.dumps(found.groupdict())
                redis.hset(key, mapping={"notice": name, "facts": facts, "msg": ""})
    for entry_id, fields in _entries(keys.push_log()):
        if (
            fields["event"] == "message"
            and not {"userId", "facts"} & orjson.loads(fields["data"]).keys()
        ):
            redis.xdel(keys.push_log(), entry_id)


def _update_events() -> None:
    redis = store.client()
    for entry_id, event in _entries(keys.events()):
        name, payload = event["name"], orjson.loads(event["payload"])
        if name in EVENTS and "kind" not in payload:
            name, kind, is_first = EVENTS[name]
            payload = {"kind": kind, "item_id": payload[f"{kind}_id"], "is_first": is_first}
        elif "place" in payload:
            payload = {"thread": payload["place"]}
        else:
            continue
        redis.xadd(keys.events(), {"name": name, "payload": orjson.dumps(payload)})
        redis.xdel(keys.events(), entry_id)


def _update_imported() -> None:
    redis = store.client()
    for key in _all(import_keys.imported_items):
        for name, item_id in redis.hscan_iter(key, count=BATCH_SIZE):
            if "|" not in item_id and not name.startswith(("leavers", "reserved ")):
                holders = (post_keys.post(item_id), comment_keys.comment(item_id))
                base = redis.hget(holders[0], "baseScore") or redis.hget(holders[1], "baseScore")
                redis.hset(key, name, f"{item_id}|{UNKNOWN_DIGESTS}|{base or 0}|")


def update() -> None:
    comments.split_latest()
    for ids in item_ids():
        ITEMS(ids=ids, language=settings.LANGUAGE)
    for cases in batches(store.client().zrange(report_keys.open_cases(), 0, -1), 10):
        CASES(cases=cases)
    for stream in (keys.audit_log(), *_all(keys.user_history)):
        _update_log(stream)
    _update_notices()
    _update_events()
    _update_imported()
