"""The first promise: a program written against a release keeps working."""

from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.support import surface
from yolonews.core.background import events

RELEASES = sorted(Path(__file__).with_name("fixtures").glob("release-*.txt"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return [line.split() for line in request.param.read_text().splitlines()]


def still_takes(present, released):
    """Whether every call that fitted the released parameters fits the present ones."""

    def positional(parameters):
        return [p.rstrip("=") for p in parameters if p[0] not in "*."]

    names = {p.strip("*="): p for p in present}
    return (
        positional(present)[: len(positional(released))] == positional(released)
        and all(
            p[:2] in ("..", "**")
            or names.get(p.strip("*="), "").rstrip("=").lstrip("*") == p.strip("*=")
            for p in released
        )
        and all(
            p.endswith("=") or p[:2] in ("..", "**") or {p, f"*{p}"} & set(released)
            for p in present
        )
    )


def test_every_public_name_imports_from_its_old_place_with_its_arguments(released):
    broken = []
    for kind, place, *parameters in released:
        if kind == "python":
            module, name = place.split(":")
            try:
                thing = reduce(getattr, name.split("."), import_module(module))
            except (ImportError, AttributeError) as error:
                broken.append(f"{place}: {error}")
                continue
            if parameters and not still_takes(present := surface.parameters(thing), parameters):
                broken.append(f"{place} took {parameters}, and takes {present}")

    assert not broken, "\n".join(broken)


def test_routes_fields_flags_settings_and_tasks_are_all_still_there(released):
    present = {
        (kind, name): set(rest) for kind, name, *rest in map(str.split, surface.outside_python())
    }

    assert [
        (kind, name, set(rest) - present.get((kind, name), set()))
        for kind, name, *rest in released
        if kind != "python" and not ((kind, name) in present and set(rest) <= present[kind, name])
    ] == []


def test_a_moved_name_is_the_same_object_and_can_be_replaced(monkeypatch):
    from yolonews.core.memo import Memo

    import posts.models
    from posts import manager

    monkeypatch.setattr(manager, "RERANK_BATCH_SIZE", 3)

    assert (manager.PostManager, posts.models.RERANK_BATCH_SIZE) == (posts.models.PostManager, 3)
    assert Memo(megabytes=1).put("key", "value", 5) == "value"


def test_the_retired_managers_still_do_their_jobs(alice, bob):
    from posts.departure.models import Departure
    from posts.listings.models import Listing
    from posts.marks.models import Marks
    from posts.traces.models import Trace

    from yolonews.core import store

    post = alice.submit()
    bob.vote(post)
    listing = Listing.objects.top(None, 5)
    votes, readings, _ = store.pipelined(*Marks.objects.questions(bob.user, listing.ids))

    assert [p.my_vote for p in Marks.objects.apply(listing.posts, votes, readings)] == [1]
    assert [p.my_vote for _, p in Listing.objects.read_top(bob.user, None, 5).entries] == [1]
    assert list(Trace.objects.items(alice.id)) == [[str(post["id"])]]
    assert Departure.objects.export(bob.user)["votes"] == [{"id": post["id"], "value": 1}]
    Trace.objects.withdraw_votes(bob.id)
    assert list(Trace.objects.votes(bob.id)) == []


def test_the_retired_scripts_take_the_arguments_that_they_did(alice, bob):
    from posts.departure.manager import DISOWN, FORGET_IMAGES, UNPUSH
    from posts.traces.manager import WITHDRAW_VOTES

    from yolonews.urls import APPS

    post = alice.submit()
    bob.vote(post)
    who = {"user": bob.id, "former_name": "bob", "name": "bob"}

    WITHDRAW_VOTES(user=bob.id, items=[post["id"]])
    DISOWN(**who, erase=False, channel="free", article=post["id"])

    assert bob.ids("me/upvoted/") == []
    assert not UNPUSH(**who, start="-", count=100)
    assert not FORGET_IMAGES(**who, uris=[])
    assert all(app.pages or app.endpoints for app in APPS)


def test_an_event_that_a_release_queued_is_handled(redis, alice):
    post = alice.submit("Tides")
    redis.delete("events")
    redis.xadd("events", {"name": "PostCreated", "payload": f'{{"post_id": {post["id"]}}}'})

    events.drain()

    assert alice.ids("search/?q=tides") == [post["id"]]
