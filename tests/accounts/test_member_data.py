"""No key about a member may be forgotten by the export, by closing and by the purge."""

import re

from tests.support.village import Village
from yolonews.core import member_data
from yolonews.core.background import events
from yolonews.core.store import keyspace

NAMED_AFTER_A_MEMBER = re.compile(r"users?[:/]<|<user>|<login>")
FIRST_ID = 76_543_000


def accounted_for():
    return {
        key
        for feature in member_data.features()
        for key in (*feature.covers, *feature.deleted_at_closing, *feature.left_alone)
    }


def content_of(redis, name):
    read = {
        "string": redis.get,
        "hash": redis.hgetall,
        "set": redis.smembers,
        "list": lambda key: redis.lrange(key, 0, -1),
        "zset": lambda key: redis.zrange(key, 0, -1),
        "stream": redis.xrange,
    }
    return str(read[redis.type(name)](name))


def test_every_key_that_is_named_after_a_member_is_accounted_for():
    declared = [declaration.key for declaration in keyspace.declarations().values()]

    forgotten = {
        key for key in declared if NAMED_AFTER_A_MEMBER.search(key.pattern)
    } - accounted_for()

    assert [key.pattern for key in forgotten] == []


def test_every_key_that_holds_a_members_id_or_name_is_accounted_for(redis):
    redis.set("users.last_id", FIRST_ID)
    people = Village().people
    someone = re.compile(
        rf"(?<![\d.])({'|'.join(str(p.id) for p in people.values())})\b|\b({'|'.join(people)})\b"
    )

    found = {
        keyspace.identify(name)[0].key
        for name in redis.scan_iter()
        if name != "users.last_id" and someone.search(f"{name} {content_of(redis, name)}")
    }

    assert len(found) > 30
    assert [key.pattern for key in found - accounted_for()] == []


def test_the_export_has_the_parts_that_the_features_declare(alice):
    declared = {name for feature in member_data.features() for name in feature.exports}

    assert alice.api("GET", "me/export/").keys() == declared


def test_closing_deletes_the_keys_that_features_name_and_ends_subscriptions(redis):
    village = Village()
    alice = village.people["alice"]
    alice.api("PUT", f"posts/{village.ids['post']}/subscription/", {"state": "subscribed"})
    own_keys = member_data.keys_to_delete(alice.id)
    assert redis.exists(*own_keys) >= 3

    alice.close()
    assert not redis.exists(*own_keys)

    events.drain()
    assert not redis.exists(f"nodes/{village.ids['post']}/subscribers")
