import hashlib
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.people import Person
from yolonews.core.background import events
from yolonews.core.caching import VERSION_KEYS
from yolonews.core.store import fsck
from yolonews.core.text import links
from yolonews.management.commands.fsck import Command

# Users: alice 1, bob 2, carol 3, mona 4. Posts: 1, and 2, deleted. Comments: 3, and its reply 4.
DAMAGE = [
    "DEL username.to.id:alice",
    "SET username.to.id:alice 2",
    "SET username.to.id:nobody 1",
    "SET users.last_id 1",
    "DEL users.role:moderator",
    "SADD users.role:admin 2",
    "DEL items.last_id",
    "HSET post:1 score 40",
    "HDEL post:1 score",
    "HSET post:1 upvotes 40",
    "HSET post:1 downvotes 40",
    "HSET post:1 commentCount 40",
    "HSET post:1 rank 40",
    "HSET post:1 domain elsewhere.example",
    "HSET post:1 canonical https://elsewhere.example",
    "DEL posts.latest",
    "ZADD posts.latest 5 1",
    "ZADD posts.latest 5 2",
    "ZADD posts.latest 5 99",
    "DEL posts.top",
    "ZADD posts.top 40 1",
    "ZADD posts.top 40 2",
    "DEL user:1:posts",
    "ZADD user:2:posts 5 1",
    "DEL posts.tag:redis",
    "ZADD posts.tag:other 5 1",
    "DEL posts.tags",
    "ZADD posts.tags 3 other",
    "DEL posts.domain:example.org",
    "ZADD posts.domain:elsewhere.example 5 1",
    "DEL url:https://example.org/one",
    "SET url:https://example.org/one 2 EX 1000",
    "SET url:https://example.org/other 1 EX 1000",
    "HSET comment:3 score 40",
    "HDEL comment:3 score",
    "DEL replies:1",
    "DEL replies:3",
    "ZADD replies:1 5 3",
    "ZADD replies:1 5 4",
    "DEL comments.at:{hour}",
    "DEL comments.hours",
    "ZADD comments.at:0 5 99",
    "ZADD comments.hours 7 7",
    "DEL user:2:comments",
    "ZADD user:3:comments 5 3",
    "DEL post.comments:1",
    "ZADD post.comments:2 5 3",
    "DEL user:2:upvoted",
    "ZADD user:4:upvoted 5 1",
    "DEL user:3:downvoted",
    "ZADD post.downvotes:1 5 2",
    "HDEL user:2:votes 1",
    "HDEL user:1:votes 1",
    "HSET user:4:votes 1 '1 1'",
    "SET nodes/1/votes/2 -1 KEEPTTL",
    "SET nodes/1/votes/4 1 EX 1000",
    "DEL comments/3/votes/for",
    "DEL comments/3/votes/against",
    "SADD comments/3/votes/for 4",
    "PERSIST comments/3/votes/for",
    "DEL user:1:voted_comments",
    "ZADD user:4:voted_comments 1 3",
    "DEL user:1:followers",
    "ZADD user:1:followers 5 3",
    "DEL karma.pending",
    "SADD karma.pending 4",
    "SADD dashboard/1 99",
    "ZADD nodes/1/subscribers 5 3",
]


def snapshot(redis):
    redis.delete(*VERSION_KEYS)  # which a repair changes
    pipeline, names = redis.pipeline(), []
    readers = {
        "string": pipeline.get,
        "hash": pipeline.hgetall,
        "set": pipeline.smembers,
        "zset": lambda name: pipeline.zrange(name, 0, -1, withscores=True),
    }
    for kind, read in readers.items():
        for name in redis.scan_iter(count=1000, _type=kind):
            names.append(name), read(name)
    return dict(zip(names, map(without_versions, pipeline.execute()), strict=True))


def without_versions(value):
    if not isinstance(value, dict):
        return value
    return {field: text for field, text in value.items() if "ersion" not in field}


def run(redis, command):
    command = command.replace(
        "{hour}", str(int(float(redis.hget("comment:3", "createdTime")) // 3600))
    )
    head, _, quoted = command.partition("'")
    redis.execute_command(*head.split(), *filter(None, [quoted.rstrip("'")]))


@pytest.fixture
def site(alice, bob, carol, mona):
    post = alice.submit(url="https://example.org/one", tags=["redis"])
    alice.api("DELETE", f"posts/{alice.submit()['id']}/")
    comment = bob.comment(post)
    alice.comment(post, parent=comment)
    bob.vote(post), carol.vote(post, -1), alice.vote(comment), carol.vote(comment, -1)
    bob.api("PUT", "users/alice/follow/")
    carol.api("PUT", "posts/1/subscription/", {"state": "silenced"})
    events.drain()


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_found_and_mended_exactly(redis, site, damage):
    sound = snapshot(redis)
    run(redis, damage)
    damaged = snapshot(redis)

    assert fsck.check()
    assert snapshot(redis) == damaged

    mended, left = fsck.repair()
    assert (bool(mended), left) == (True, [])
    assert snapshot(redis) == sound


@pytest.mark.leaves_damage
@pytest.mark.parametrize(
    ("damage", "key"),
    [
        ("HDEL user:2 username", "user:2"),
        ("HDEL post:1 id", "post:1"),
        ("HDEL post:1 userId", "post:1"),
        ("HSET comment:4 postId 99", "comment:4"),
        ("HDEL comment:4 createdTime", "comment:4"),
    ],
)
def test_a_broken_record_is_reported_as_beyond_mending(redis, site, damage, key):
    run(redis, damage)

    _, left = fsck.repair()

    assert [problem.mendable for problem in left if problem.key == key] == [False]


@pytest.mark.parametrize(
    ("reader", "damage", "expected"),
    [
        ("bob", ["DEL timeline:2", "ZADD timeline:2 5 2", "EXPIRE timeline:2 604800"], [1]),
        ("bob", ["SET timeline.size:2 0 EX 604800"], [1]),
        ("bob", ["ZADD timeline:2 5 1", "EXPIRE timeline:2 604800"], [1]),
        ("carol", ["ZADD timeline:3 5 1", "EXPIRE timeline:3 604800"], []),
    ],
)
def test_a_wrong_timeline_is_dropped_and_built_anew(request, redis, site, reader, damage, expected):
    for command in damage:
        run(redis, command)

    assert fsck.repair()[0]
    assert request.getfixturevalue(reader).ids("feed/") == expected


@pytest.mark.parametrize("damage", ["ZADD posts.latest 5 1", "ZADD comments.at:{hour} 5 3"])
def test_statistics_are_never_recounted_from_a_damaged_index(redis, site, damage):
    run(redis, damage)

    mended, _ = fsck.repair()

    assert {problem.key for problem in mended} == {
        damage.split()[1].format(hour=redis.zrange("comments.hours", 0, 0)[0])
    }


def test_a_post_still_on_its_way_to_a_timeline_is_no_damage(site, alice, bob):
    bob.ids("feed/")
    alice.submit()

    assert fsck.check() == []


def test_a_token_missing_from_its_index_can_be_ended_again(redis, alice):
    redis.hdel(f"user:{alice.id}:tokens", hashlib.sha256(alice.token.encode()).hexdigest())

    fsck.repair()
    Person(alice.user).api("POST", "auth/logout-everywhere/")

    alice.api("GET", "me/", status=401)


def test_a_lost_ranking_instant_is_set_again(redis, site):
    redis.delete("posts.top.instant")

    assert fsck.repair()[1] == []
    assert redis.exists("posts.top.instant")


def test_a_mended_counter_reaches_cached_pages(settings, redis, site, visitor):
    settings.PAGE_CACHE_LIFETIME = 3600
    redis.hset("post:1", mapping={"score": 40, "version": "damaged"})
    assert visitor.page("/").css_first(".score").text() == "40"

    fsck.repair()

    assert visitor.page("/").css_first(".score").text() == "1"


def test_link_keys_are_rebuilt_when_the_rules_change(redis, monkeypatch, alice, bob):
    with monkeypatch.context() as older_rules:
        older_rules.setattr(links, "canonical", lambda address: address)
        post = alice.submit(url="https://www.example.org/one.html")

    fsck.repair()

    assert redis.keys("url:*") == ["url:https://example.org/one"]
    again = bob.api("POST", "posts/", {"title": "Again", "url": "example.org/one"}, status=409)
    assert again["post_id"] == post["id"]


def test_the_command_fails_on_a_mismatch_until_it_is_repaired(redis, site, monkeypatch):
    # Its usual start would change this process's Redis timeout.
    monkeypatch.setattr("yolonews.core.store.health.be_patient", lambda: None)
    output = StringIO()
    redis.hset("post:1", "upvotes", 40)

    with pytest.raises(CommandError, match="Found 1 problem") as failure:
        call_command(Command(), stdout=output)
    call_command(Command(), repair=True, stdout=output)

    assert failure.value.returncode == 1
    assert output.getvalue().splitlines() == [
        "post:1: upvotes is 40, not 2",
        "mended post:1: upvotes is 40, not 2",
        "Mended 1 problem; clean now.",
    ]
