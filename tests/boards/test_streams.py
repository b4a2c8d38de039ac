import pytest

from tests.support.boards import say
from tests.support.streams import address, running_live
from yolonews.core.background import events
from yolonews.operations import private_redis


def test_a_stream_carries_its_boards_messages_under_push_ids(redis, live, visitor, alice):
    stream = live.open(visitor.api("GET", "boards/free/stream/")["url"])

    say(alice, "Elsewhere", "writing")
    message = say(alice, "**Hello**")

    assert stream.headers["Content-Type"].startswith("text/event-stream")
    assert next(stream.events) == {
        "id": redis.get("push/id"),
        "event": "message",
        "data": {**message, "channel": "free"},
    }


def test_a_new_stream_starts_with_what_comes_next(live, alice):
    say(alice, "Before")
    stream = live.open(address(alice, "free"))
    say(alice, "After")

    assert stream.texts(1) == ["After"]


def test_one_stream_carries_a_thread_and_a_dashboard(live, alice, bob):
    post = alice.submit()
    stream = live.open(address(alice, f"post/{post['id']}", f"user/{alice.id}"))

    comment = bob.comment(post)
    events.drain()

    heard = {event["event"]: event["data"] for event in (next(stream.events), next(stream.events))}
    assert (heard["comment"]["id"], heard["dashboard"]["count"]) == (comment["id"], 1)


def test_reconnecting_gives_what_was_missed_once_and_in_order(live, alice):
    url = address(alice, "free")
    stream = live.open(url)
    say(alice, "seen")
    last_id = next(stream.events)["id"]
    stream.close()
    for text, channel in (("one", "free"), ("elsewhere", "writing"), ("two", "free")):
        say(alice, text, channel)

    # A browser's header is newer than the id in the address that it first opened.
    stream = live.open(f"{url}&last_event_id=0", last_id)
    say(alice, "three")

    assert stream.texts(3) == ["one", "two", "three"]


def test_a_new_process_knows_what_came_before_it(alice):
    say(alice, "seen")
    say(alice, "missed")

    with running_live() as live:
        stream = live.open(address(alice, "free") + "&last_event_id=1")
        say(alice, "new")

        assert stream.texts(2) == ["missed", "new"]


@pytest.mark.parametrize(("last_id", "first"), [(1, "reload"), (2, "message"), (99, "reload")])
def test_an_id_outside_the_backlog_is_told_to_reload(settings, alice, last_id, first):
    settings.PUSH_BACKLOG = 3
    for number in range(1, 6):
        say(alice, str(number))

    with running_live() as live:
        event = next(live.open(address(alice, "free"), last_id).events)

    assert (event["event"], event["id"]) == (first, "5" if first == "reload" else "3")


def test_a_store_that_goes_back_in_time_tells_readers_to_reload(redis, live, alice):
    stream = live.open(address(alice, "free"))
    say(alice, "one")
    say(alice, "two")
    stream.texts(2)

    redis.delete("push/id", *redis.scan_iter("push*", _type="stream"))
    say(alice, "restored")
    assert next(stream.events)["event"] == "reload"
    say(alice, "later")

    assert "later" in (event["data"].get("text") for event in stream.events)


def test_heartbeats_keep_a_quiet_readers_id_fresh(live, alice):
    stream = live.open(address(alice, "free"))
    say(alice, channel="writing")

    assert {"": "heartbeat", "id": "1"} in stream.frames


def test_streams_are_capped_until_one_leaves(settings, live, visitor):
    settings.MAX_STREAMS = 2
    url = address(visitor, "free")
    first, _, refused = (live.open(url) for _ in range(3))

    assert (refused.status, refused.json()["code"]) == (503, "too_many_streams")
    assert int(refused.headers["Retry-After"]) > 0
    first.close()
    assert live.open(url).status == 200


def test_a_slow_reader_is_dropped_and_holds_nobody_up(settings, alice):
    settings.MAX_STREAM_LAG = 5
    with running_live() as live:
        url = address(alice, "free")
        slow, quick = live.open(url, reading=False), live.open(url)

        for number in range(6):
            say(alice, str(number))
            assert quick.texts(1) == [str(number)]

        slow.wait_for_end()
        assert live.open("/healthz").json()["streams"] == 1


def test_an_open_stream_outlives_a_restart_of_redis(redis, live, alice):
    url = address(alice, "writing")
    stream = live.open(url)
    say(alice, "before", "writing")

    private_redis.stop()
    try:
        meanwhile = live.open(url)
    finally:
        private_redis.start()
        redis.config_set("appendfsync", "no")
    say(alice, "after", "writing")

    assert meanwhile.status == 503
    assert stream.texts(2) == ["before", "after"]
