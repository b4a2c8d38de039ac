"""Every state, for every kind of viewer, on every surface. The routes come from `permissions.txt`, which has them all."""

import pytest

from tests.support.fediverse import Server

from .states import EVERYONE
from .world import World

# An article has no link and takes no edit by its author, and nobody could vote or save before it was public.
NOT_OF_AN_ARTICLE = ("domains/", "link/discussions", "/-/edit", "/suggest/")
FROM_EARLIER = ("saved", "upvoted")
# They have only the newest.
FULL_FEEDS = ("/comments.rss", "/comments/rss", "/search/rss")
# Reading an item takes it off these.
UNREAD = ("dashboard",)


@pytest.fixture
def world(origin, inbox, yolonews, settings):
    settings.REPORTS_TO_HIDE, settings.REPEATS_ALLOWED = 1, 10**6
    with Server() as peer:
        yield World(origin, peer, inbox, yolonews)


def leaks(world, seen):
    return [
        f"{item.name}: {viewer} is shown it at {where}"
        for item in world.items
        for viewer, where in sorted(seen[item.mark])
        if viewer not in item.readers
    ]


def missing(item, expected, seen):
    excused = UNREAD + FROM_EARLIER * (item.state.starts != "public")
    excused += ("/inbox", "/notifications/", "/export") * (item.state.starts == "closed")
    excused += FULL_FEEDS * (item.kind == "comment")
    excused += NOT_OF_AN_ARTICLE * (item.state.starts == "draft")
    return [
        f"{item.name}: {viewer} misses it at {where}"
        for viewer, where in sorted(expected - seen[item.mark])
        if not any(part in where for part in excused)
    ]


def test_pages_show_nothing_that_they_should_not_and_all_that_has_come_back(world):
    before = world.look()  # which also fills the caches

    world.enter_states()
    problems = leaks(world, world.look())

    back = world.leave_states()
    after = world.look()
    for item in back:
        # Of what has never been public, as much is expected as of another by the same author.
        name = (
            "comment, under a post that is removed"
            if hasattr(item, "post")
            else f"{item.kind}, removed"
        )
        peer = next(each for each in back if each.name == name)
        problems += missing(
            item, before[(item if item.state.starts == "public" else peer).mark], after
        )

    assert not problems, "\n".join(problems)
    assert len(before[world.control["post"].mark]) > 200


def test_nothing_leaves_the_site_while_it_is_hidden_and_it_does_once_it_is_public(world, tmp_path):
    world.enter_states()
    seen = world.delivered(tmp_path)
    problems = leaks(world, seen)

    back = world.leave_states()
    after = world.delivered(tmp_path)
    for item in back:
        expected = seen[world.control[item.kind].mark]
        if item.state.starts in ("public", "closed"):  # only what is new is announced
            expected = {("visitor", "public export")}
        problems += missing(item, expected, after)

    assert not problems, "\n".join(problems)
    assert {where for _viewer, where in seen[world.control["comment"].mark]} == {
        "mail",
        "push",
        "webhook",
        "federation",
        "public export",
    }


def knowers(item):
    """A comment that has been public keeps its place, unless its whole thread is hidden."""
    if item.kind == "comment" and item.state.starts in ("public", "closed"):
        return item.readers if hasattr(item, "post") else EVERYONE
    return item.state.knowers or item.readers


def test_an_item_exists_for_those_it_should_and_for_no_others(world):
    world.enter_states()
    problems = []

    visitor = world.viewers["visitor"].browser
    named = {
        item_id
        for name in ("alice", "commenter")
        for item_id in visitor.get(f"/v0/user/{name}.json").json()["submitted"]
    }
    for item in world.items:
        path = f"/{item.kind}s/{item.id}"
        for name, viewer in world.viewers.items():
            if (viewer.browser.get(path).status_code != 404) != (name in knowers(item)):
                problems.append(f"{item.name}: {path} is wrong for {name}")
        if bool(visitor.get(f"/v0/item/{item.id}.json").json()) != ("visitor" in knowers(item)):
            problems.append(f"{item.name}: /v0/item is wrong")
        if (item.id in named) != ("visitor" in item.readers):
            problems.append(f"{item.name}: /v0/user is wrong")

    assert not problems, "\n".join(problems)
