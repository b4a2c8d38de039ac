"""Random submissions, votes, deletions and moderation, compared with a plain model."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from tests.support.moderating import remove, restore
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
    removed: bool = False
    held: bool = False

    @property
    def is_gone(self):
        return self.deleted or self.removed

    @property
    def score(self):
        return sum(self.votes.values())


class Model:
    def __init__(self, seed, people, may_downvote, staff):
        self.staff, self.holders = staff, {}
        self.random, self.people, self.may_downvote = random.Random(seed), people, may_downvote
        self.stories = []

    @property
    def standing(self):
        return [story for story in reversed(self.stories) if not (story.is_gone or story.held)]

    def submit(self, person):
        link = self.random.randrange(10)
        spelling = self.random.choice(["https://example.org/{}", "http://www.example.org/{}/"])
        body = {"title": "A story", "url": spelling.format(link), "tags": [f"t{link % 2}"]}
        holder = self.holders.get(link)
        answer = person.api("POST", "posts/", body, status=409 if holder else 201)
        if holder:
            is_told = not holder.held or holder.author is person
            assert answer.get("post_id") == (holder.id if is_told else None)
        else:
            self.stories.append(Story(answer["id"], person, link, clock.now(), {person: 1}))
            self.claim(self.stories[-1])

    def claim(self, story):
        """One that comes back gets its link again only if nobody has taken it."""
        if self.holders.get(story.link, story) is story:
            self.holders.pop(story.link, None)
            heirs = [s for s in self.standing if s.link == story.link] if story.is_gone else [story]
            self.holders |= {story.link: heirs[0]} if heirs else {}

    def hold_or_approve(self, _):
        story = self.random.choice(self.stories[-3:])
        if story.is_gone or not (story.held or clock.now() < story.time + 7000):
            return
        if story.held:
            self.staff.api("POST", f"moderation/posts/{story.id}/approve/")
        elif story.author is not self.staff:
            for text in ("", "A casino"):
                story.author.api("PATCH", f"posts/{story.id}/", {"text": text})
        story.held = not story.held and story.author is not self.staff
        self.claim(story)

    def remove_or_restore(self, _):
        story = self.random.choice(self.stories)
        (restore if story.removed else remove)(self.staff, "post", {"id": story.id})
        story.removed ^= True
        self.claim(story)

    def vote(self, person):
        story, value = self.random.choice(self.stories), self.random.choice([1, 1, -1, 0])
        allowed = not story.is_gone and person is not story.author
        allowed &= value != -1 or person in self.may_downvote
        may_withdraw = story.is_gone and not value and story.votes.get(person)
        allowed = not story.held and (allowed or (may_withdraw and person is not story.author))
        person.vote({"id": story.id}, value, status=200 if allowed else 404 if story.held else 403)
        if allowed:
            story.votes[person] = value

    def delete(self, person):
        story = self.random.choice(self.stories)
        refusal = 404 if story.held and person is not self.staff else 403
        person.api(
            "DELETE", f"posts/{story.id}/", status=204 if person is story.author else refusal
        )
        if person is story.author:
            story.deleted, story.held = True, False
            self.claim(story)

    def step(self):
        moves = [self.submit, self.vote] * 2 + [
            self.delete,
            self.hold_or_approve,
            self.remove_or_restore,
        ]
        self.random.choice(moves if self.stories else [self.submit])(
            self.random.choice(self.people)
        )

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
def test_the_site_agrees_with_the_model_and_fsck_stays_clean(caps, alice, bob, carol, ada, seed):
    caps.TOP_SIZE, caps.REMOVED_LINK_WINDOW = TOP_SIZE, 0
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    model = Model(seed, [alice, bob, carol, ada], may_downvote=[carol, ada], staff=ada)
    start = int(clock.now()) - STEPS * 600

    for step in range(STEPS):
        with clock.at(start + step * 600):
            model.step()
            assert fsck.check() == [], f"after step {step}"
            if step % 15 == 14:
                for person in model.people:
                    model.compare_lists(person), model.compare_karma(person)
                model.compare_ranking(alice)
