"""The first promise: a program written against a release keeps working."""

from pathlib import Path

import pytest

from tests.support import surface
from yolonews.core.background import events

RELEASES = sorted(Path(__file__).with_name("fixtures").glob("release-*.txt"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return [line.split() for line in request.param.read_text().splitlines()]


def test_routes_fields_flags_and_settings_are_all_still_there(released):
    def plain(name):
        return name.replace("<slug:", "<str:")  # which takes all that a slug does

    present = {
        (kind, plain(name)): set(rest) for kind, name, *rest in map(str.split, surface.lines())
    }
    released = [(kind, plain(name), *rest) for kind, name, *rest in released]

    assert [
        (kind, name, set(rest) - present.get((kind, name), set()))
        for kind, name, *rest in released
        if not ((kind, name) in present and set(rest) <= present[kind, name])
    ] == []


def test_an_event_that_a_release_queued_is_handled(redis, alice):
    post = alice.submit("Tides")
    redis.delete("events")
    redis.xadd("events", {"name": "PostCreated", "payload": f'{{"post_id": {post["id"]}}}'})

    events.drain()

    assert alice.ids("search/?q=tides") == [post["id"]]
