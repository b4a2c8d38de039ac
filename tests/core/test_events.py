import orjson
import pytest
from redis.exceptions import OutOfMemoryError

from yolonews.core import clock
from yolonews.core.background import events, queues


@pytest.fixture
def handlers(monkeypatch):
    """The handlers of an event called Ping."""
    monkeypatch.setitem(events._handlers, "Ping", [])
    return events._handlers["Ping"]


def ping(redis, n=1):
    return redis.xadd("events", {"name": "Ping", "payload": orjson.dumps({"n": n})})


def waiting(redis):
    return [(e["name"], orjson.loads(e["payload"])) for _, e in redis.xrange("events")]


def fail(n):
    raise RuntimeError


def test_a_write_leaves_its_event_in_the_stream(redis, alice, bob):
    post = alice.submit()
    bob.api("PUT", "users/alice/follow/")

    assert ("ItemPublished", {"kind": "post", "item_id": post["id"], "is_first": True}) in waiting(
        redis
    )
    assert ("UserFeedStaled", {"user_id": bob.id}) in waiting(redis)


def test_events_are_handled_in_order_and_then_leave(redis, handlers):
    seen = []
    handlers.append(lambda n: seen.append(n))
    for n in range(events.BATCH_SIZE + 5):
        ping(redis, n)

    events.drain()

    assert seen == list(range(events.BATCH_SIZE + 5))
    assert (waiting(redis), events.claim_abandoned(0)) == ([], [])


def test_the_sweep_finds_what_a_dead_worker_had_claimed(redis, handlers):
    event_id = ping(redis)
    assert events.claim_new() == [event_id]

    assert events.claim_new() == events.claim_abandoned(idle_ms=3_600_000) == []
    assert events.claim_abandoned(idle_ms=0) == [event_id]


def test_a_finished_event_that_is_delivered_again_does_nothing(redis, handlers):
    seen = []
    handlers.append(lambda n: seen.append(n))
    event_id = ping(redis)
    events.drain()

    events.handle(event_id)

    assert seen == [1]


def test_a_handler_that_keeps_failing_is_tried_for_a_day_and_then_set_aside(redis, handlers):
    handlers.append(fail)
    ping(redis)

    events.drain()
    assert (waiting(redis), redis.zcard(queues.retries.key)) == ([], 1)
    with clock.at(clock.now() + clock.DAY + 1):
        events.drain()

    assert [event["name"] for _, event in redis.xrange("events.failed")] == ["Ping"]


def test_an_event_is_never_set_aside_because_redis_is_full(redis, handlers):
    def find_redis_full(n):
        raise OutOfMemoryError

    handlers.append(find_redis_full)
    event_id = ping(redis)
    events.claim_new()

    for _ in range(3):
        with pytest.raises(OutOfMemoryError):
            events.handle(event_id)

    assert events.claim_abandoned(0) == [event_id]


def test_a_handler_that_fails_is_tried_again_alone(redis, handlers):
    seen, attempts = [], []

    def flaky(n):
        attempts.append(n)
        if len(attempts) == 1:
            raise RuntimeError

    handlers.extend([flaky, lambda n: seen.append(n)])
    ping(redis)

    events.drain()

    assert (attempts, seen, waiting(redis)) == ([1, 1], [1], [])


def test_a_comment_is_announced_though_nobody_subscribes(redis, alice):
    comment = alice.comment(alice.submit())

    assert (
        "ItemPublished",
        {"kind": "comment", "item_id": comment["id"], "is_first": True},
    ) in waiting(redis)
