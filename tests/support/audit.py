"""Compares what a site acknowledged to a load with what it holds."""

from collections import Counter

from django.conf import settings

from accounts.karma.models import Karma
from yolonews.core.store import fsck

from .faults import report, wait_for_events
from .load import Write, text_of

LISTS = {"post": "users/{}/posts/", "comment": "users/{}/comments/"}


def everything(person, route):
    route += "?limit=100"
    while route:
        page = person.api("GET", route)
        yield from page["results"]
        route = page["next"] and page["next"].partition("/api/")[2]


def karma_of(person):
    return person.user.karma + Karma.objects.pending(person.user)


def _held(load):
    """The writes that the site shows, and the votes that each writer has had."""
    people = {person.name: person for person in load.writers}
    held, votes = Counter(), Counter()
    for name, person in people.items():
        for kind, route in LISTS.items():
            held.update(
                Write(kind, name, text_of(i)) for i in everything(person, route.format(name))
            )
        followed = everything(person, f"users/{name}/following/")
        held.update(Write("follow", name, user["username"]) for user in followed)
        talks = everything(person, "conversations/")
        held.update(
            Write("letter", name, t["subject"]) for t in talks if t["subject"].startswith(name)
        )
    messages = everything(load.writers[0], "boards/free/messages/")
    held.update(Write("message", message["author"], message["text"]) for message in messages)
    for write, route in load.voted_on.items():
        item = people[write.writer].request("GET", route).json()
        if item.get("my_vote") == 1 and text_of(item) == write.what:
            held[write] += 1
            votes[item["author"]] += 1
    return held, votes


def audit(load, fault, *, may_lose=False, **figures):
    """Fails unless each acknowledged write is there exactly once. Gives how many are lost."""
    wait_for_events()
    held, votes = _held(load)
    acknowledged = Counter(load.acknowledged)
    lost, doubled = acknowledged - held, held - acknowledged
    report(
        fault,
        acknowledged=acknowledged.total(),
        lost=lost.total(),
        doubled=doubled.total(),
        answered_503=load.statuses[503],
        slowest_503=load.slowest_503,
        **figures,
    )
    assert not doubled
    assert may_lose or not (lost or load.refusals), (lost, load.refusals)
    for person in load.writers:
        assert karma_of(person) == settings.STARTING_KARMA + votes[person.name]
    assert fsck.check() == []
    return lost.total()
