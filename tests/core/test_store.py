import hashlib

import pytest
from django.core.cache import cache
from redis import TimeoutError as RedisTimeout
from redis.exceptions import ResponseError

from tests.support.faults import frozen
from tests.support.round_trips import round_trips
from yolonews.core import store
from yolonews.core.background import events
from yolonews.core.caching import MEGABYTE, Cache
from yolonews.core.http.middleware import request_limits
from yolonews.core.store import keyspace

DAY = 86400


def test_there_is_no_sql_database(settings):
    assert all("dummy" in db["ENGINE"] for db in settings.DATABASES.values())


def test_keys_have_their_documented_names_types_and_lifetimes(
    redis, settings, alice, bob, carol, mona
):
    settings.SUBMIT_INTERVAL = 900
    post = alice.submit(url="https://example.org/one")
    comment = bob.comment(post)
    carol.vote(post, -1), carol.vote(comment, -1), mona.vote(comment)
    bob.page(post["path"]), alice.page("/timeline")
    p, c = post["id"], comment["id"]
    expected = {
        f"user:{alice.id}": ("hash", -1),
        "username.to.id:alice": ("string", -1),
        f"auth:{hashlib.sha256(alice.token.encode()).hexdigest()}": ("string", 30 * DAY),
        f"user:{alice.id}:submitted_recently": ("string", 900),
        f"users/{alice.id}/diff_karma": ("string", -1),
        f"dashboard/{alice.id}": ("set", 7 * DAY),
        f"readings/{p}/{bob.id}": ("string", 90 * DAY),
        f"post:{p}": ("hash", -1),
        "url:https://example.org/one": ("string", 2 * DAY),
        f"post.upvotes:{p}": ("zset", -1),
        f"post.downvotes:{p}": ("zset", -1),
        f"nodes/{p}/votes/{carol.id}": ("string", 90 * DAY),
        f"user:{alice.id}:upvoted": ("zset", -1),
        f"user:{carol.id}:downvoted": ("zset", -1),
        f"user:{alice.id}:posts": ("zset", -1),
        "posts.latest": ("zset", -1),
        "posts.top": ("zset", -1),
        f"timeline:{alice.id}": ("zset", 7 * DAY),
        f"comments/{c}/votes/for": ("set", 90 * DAY),
        f"comments/{c}/votes/against": ("set", 90 * DAY),
    }

    for name, (kind, lifetime) in expected.items():
        assert redis.type(name) == kind, name
        assert redis.ttl(name) == pytest.approx(lifetime, abs=0 if lifetime < 0 else 120), name


def test_no_key_can_be_taken_for_another():
    for declaration in keyspace.declarations().values():
        key = declaration.key
        parts = ("7",) * len(keyspace.PLACEHOLDER.findall(key.pattern))
        assert keyspace.identify(key(*parts)) == (declaration, parts)


def test_an_undeclared_key_is_not_identified():
    assert keyspace.identify("user:7:nonsense") is None


def test_clearing_the_cache_spares_the_sites_data(alice, visitor):
    post = alice.submit()

    cache.clear()

    assert visitor.ids("posts/") == [post["id"]]


def test_scripts_still_run_once_redis_has_forgotten_them(redis, alice):
    alice.submit("Before")
    redis.script_flush()

    assert alice.submit("After")["title"] == "After"


def test_a_refused_write_changes_nothing(redis, alice, bob):
    post = alice.submit(url="https://example.org/one")
    events.drain()
    before = {name: redis.dump(name) for name in redis.scan_iter()}

    bob.api("POST", "posts/", {"title": "Again", "url": post["url"]}, status=409)
    bob.api("POST", f"posts/{post['id']}/comments/", {"text": "Hi", "parent_id": 99}, status=400)
    bob.vote(post, -1, status=403)

    assert {name: redis.dump(name) for name in redis.scan_iter()} == before


def test_a_memo_drops_what_is_unused_and_keeps_what_is_used():
    memo = Cache(megabytes=1)
    memo.put("used", "kept", 1), memo.put("unused", "dropped", 1)

    for n in range(30):
        memo.put(n, n, MEGABYTE // 10)
        memo.get("used")

    assert (memo.get("used"), memo.get("unused")) == ("kept", None)


def test_a_read_that_fails_half_way_leaves_no_reply_for_the_next(alice, bob):
    with pytest.raises(ResponseError, match="WRONGTYPE"):
        store.pipelined(("GET", f"user:{alice.id}"), ("HGET", f"user:{alice.id}", "username"))

    assert store.pipelined(("HGET", f"user:{bob.id}", "username")) == ["bob"]


def test_a_request_waits_only_once_for_a_frozen_redis(new_redis, settings):
    server = new_redis()
    clients = [store.connect(server.url(database), 0.2) for database in (0, 1)]
    for client in clients:
        client.ping()

    def view(request):
        for client in clients:
            with pytest.raises(RedisTimeout):
                client.ping()

    with frozen(server.process.pid), round_trips() as trips:
        request_limits(view)(None)

    assert trips == ["PING "]
    assert all(client.ping() for client in clients)
