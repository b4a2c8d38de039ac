"""Random submissions, votes and deletions, compared with a plain model."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.support.reading import all_ids
from yolonews.core import clock
from yolonews.core.background.jobs import all_jobs
from yolonews.core.store import fsck

STEPS = 60
TOP_SIZE = 4


@dataclass
class Story:
    id: int
    author: object
    link: int
    time: int
    votes: dict
    deleted: bool = False

    @property
    def score(self):
        return sum(self.votes.values())


class Model:
    def __init__(self, seed, people, may_downvote):
        self.random, self.people, self.may_downvote = random.Random(seed), people, may_downvote
        self.stories = []

    @property
    def standing(self):
        return [story for story in reversed(self.stories) if not story.deleted]

    def submit(self, person):
        link = self.random.randrange(10)
        spelling = self.random.choice(["https://example.org/{}", "http://www.example.org/{}/"])
        body = {"title": "A story", "url": spelling.format(link), "tags": [f"t{link % 2}"]}
        holders = [story.id for story in self.standing if story.link == link]
        answer = person.api("POST", "posts/", body, status=409 if holders else 201)
        if holders:
            assert [answer["post_id"]] == holders
        else:
            self.stories.append(Story(answer["id"], person, link, clock.now(), {person: 1}))

    def vote(self, person):
        story, value = self.random.choice(self.stories), self.random.choice([1, 1, -1, 0])
        allowed = not story.deleted and person is not story.author
        allowed &= value != -1 or person in self.may_downvote
        person.vote({"id": story.id}, value, status=200 if allowed else 403)
        if allowed:
            story.votes[person] = value

    def delete(self, person):
        story = self.random.choice(self.stories)
        person.api("DELETE", f"posts/{story.id}/", status=204 if person is story.author else 403)
        story.deleted |= person is story.author

    def step(self):
        moves = [self.submit, self.vote, self.vote, self.delete] if self.stories else [self.submit]
        self.random.choice(moves)(self.random.choice(self.people))

    def compare_lists(self, person):
        shown = [
            (post["id"], post["score"], post["downvotes"], post["my_vote"])
            for post in person.results("posts/?sort=latest")
        ]
        assert shown == [
            (s.id, s.score, Counter(s.votes.values())[-1], s.votes.get(person, 0))
            for s in self.standing
        ]
        for route, value in (("me/upvoted/?limit=3", 1), ("me/downvoted/?limit=3", -1)):
            voted = [s.id for s in self.standing if s.votes.get(person) == value]
            assert sorted(all_ids(person, route), reverse=True) == voted

    def compare_karma(self, person):
        earned = sum(story.score - 1 for story in self.stories if story.author is person)
        assert person.api("GET", "me/")["pending_karma"] == earned

    def compare_ranking(self, person):
        ranks = {
            story.id: story.score / ((clock.now() - story.time) / 3600 + 2) ** 1.8
            for story in self.standing[:TOP_SIZE]
        }
        assert sorted(person.ids("posts/")) == sorted(ranks)
        all_jobs()["rank"].run()
        assert [ranks[i] for i in person.ids("posts/")] == sorted(ranks.values(), reverse=True)


@pytest.mark.parametrize("seed", range(5))
def test_the_site_agrees_with_the_model_and_fsck_stays_clean(caps, alice, bob, carol, mona, seed):
    caps.TOP_SIZE = TOP_SIZE
    model = Model(seed, [alice, bob, carol, mona], may_downvote=[carol, mona])
    start = int(clock.now()) - STEPS * 600

    for step in range(STEPS):
        with clock.at(start + step * 600):
            model.step()
            assert fsck.check() == [], f"after step {step}"
            if step % 15 == 14:
                for person in model.people:
                    model.compare_lists(person), model.compare_karma(person)
                model.compare_ranking(alice)
