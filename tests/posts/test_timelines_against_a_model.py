"""Random follows, posts, deletions, moderation, expiries and unruly events, compared with a naive merge."""

import random

import pytest

from posts.timeline import models
from tests.support.moderating import remove, restore
from tests.support.reading import all_ids
from yolonews.core import clock
from yolonews.core.background import events
from yolonews.core.store import fsck

STEPS = 120


class Model:
    def __init__(self, seed, redis, people, staff):
        self.staff, self.held, self.removed, self.merged_into = staff, set(), set(), {}
        self.random, self.redis, self.people = random.Random(seed), redis, people
        self.follows, self.posts = set(), {}
        self.delayed, self.handled = [], []

    def follow(self, person):
        other = self.random.choice([p for p in self.people if p is not person])
        method = "DELETE" if (person, other) in self.follows else "PUT"
        person.api(method, f"users/{other.name}/follow/")
        self.follows ^= {(person, other)}
        self.compare(person)  # right at once, whatever events are waiting

    def post(self, person):
        self.posts[person.submit()["id"]] = (person, clock.now())

    def delete(self, person):
        if own := [i for i, (author, _) in self.posts.items() if author is person]:
            post_id = self.random.choice(own)
            person.api("DELETE", f"posts/{post_id}/")
            del self.posts[post_id]
            self.free_duplicates_of(post_id)

    def free_duplicates_of(self, post_id):
        self.merged_into = {dup: main for dup, main in self.merged_into.items() if main != post_id}

    def any_of(self, ids):
        return self.random.choice(sorted(ids)) if ids else None

    def listed(self):
        return self.posts.keys() - self.held - self.removed - self.merged_into.keys()

    def hold(self, _):
        if post_id := self.any_of(self.posts.keys() - self.held - self.removed):
            for text in ("", "A casino"):
                self.posts[post_id][0].api("PATCH", f"posts/{post_id}/", {"text": text})
            self.held.add(post_id)
            self.free_duplicates_of(post_id)

    def approve(self, _):
        if post_id := self.any_of(self.held & self.posts.keys() - self.removed):
            self.staff.api("POST", f"moderation/posts/{post_id}/approve/")
            self.held.remove(post_id)

    def remove_or_restore(self, _):
        if post_id := self.any_of(self.removed if self.random.random() < 0.5 else self.posts):
            (restore if post_id in self.removed else remove)(self.staff, "post", {"id": post_id})
            self.removed ^= {post_id}
            self.free_duplicates_of(post_id)

    def merge_or_undo(self, _):
        post_id = self.any_of(
            self.listed() - set(self.merged_into.values()) | set(self.merged_into)
        )
        route = f"moderation/posts/{post_id}/merge/"
        if self.merged_into.pop(post_id, None):
            self.staff.api("DELETE", route, {})
        elif post_id and (main := self.any_of(self.listed() - {post_id})):
            self.staff.api("PUT", route, {"into": main})
            self.merged_into[post_id] = main

    def expire(self, person):
        self.redis.delete(f"timeline:{person.id}", f"timeline.size:{person.id}")

    def read(self, person):
        assert set(person.ids("feed/?limit=3")) <= set(self.merged(person))

    def handle_any_event(self, _):
        self.delayed += events.claim_new()
        if self.delayed:
            event_id = self.delayed.pop(self.random.randrange(len(self.delayed)))
            self.handled += [event for _, event in self.redis.xrange("events", event_id, event_id)]
            events.handle(event_id)

    def repeat_any_event(self, _):
        if self.handled:
            events.handle(self.redis.xadd("events", self.random.choice(self.handled)))

    def step(self):
        moves = [self.follow, self.delete, self.expire, self.repeat_any_event]
        moves += [self.hold, self.approve, self.remove_or_restore, self.merge_or_undo]
        moves += [self.post, self.read, self.handle_any_event] * 3
        self.random.choice(moves)(self.random.choice(self.people))

    def drain(self):
        while self.redis.xlen("events"):
            self.handle_any_event(None)

    def merged(self, reader):
        # Posts of one instant go as Redis orders them: by id, as text.
        entries = [
            (time, str(post_id))
            for post_id, (author, time) in self.posts.items()
            if post_id in self.listed() and (author is reader or (reader, author) in self.follows)
        ]
        return [int(post_id) for _, post_id in sorted(entries, reverse=True)]

    def compare(self, reader):
        limit = self.random.choice([3, 5, 30])
        assert all_ids(reader, f"feed/?limit={limit}") == self.merged(reader)


@pytest.mark.parametrize("seed", range(6))
def test_drained_timelines_equal_a_naive_merge(
    redis, caps, monkeypatch, alice, bob, carol, erin, ada, seed
):
    caps.TIMELINE_SIZE = 5
    monkeypatch.setattr(models, "BATCH_SIZE", 2)
    model = Model(seed, redis, [alice, bob, carol, erin], ada)
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    start = int(clock.now()) - STEPS

    for step in range(STEPS):
        with clock.at(start + step // 10):
            model.step()
            if step % 40 == 39:
                model.drain()
                assert fsck.check() == []
                for person in model.people:
                    model.compare(person)
