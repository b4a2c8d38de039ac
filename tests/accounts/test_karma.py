import pytest

from accounts.karma import models
from tests.support.concurrency import at_once
from tests.support.people import Person
from tests.support.round_trips import round_trips
from yolonews.core import clock
from yolonews.core.background.jobs import all_jobs
from yolonews.core.clock import DAY


@pytest.fixture
def job():
    return all_jobs()["karma"]


@pytest.fixture
def midnight(alice):
    """The next one after alice joined."""
    return (clock.day_number(alice.user.created_time) + 1) * DAY


def pending(person):
    return person.api("GET", "me/")["pending_karma"]


def voters(count):
    return [Person.join(f"voter{n}", karma=100) for n in range(count)]


def test_each_later_day_with_a_visit_gives_one_karma_at_once(alice, midnight):
    seen = []
    for moment in (midnight - 1, midnight, midnight + DAY - 1, midnight + 5 * DAY):
        with clock.at(moment):
            seen.append(alice.api("GET", "me/")["karma"])

    assert seen == [1, 2, 2, 3]


def test_simultaneous_visits_from_several_devices_give_one_karma(alice, midnight):
    devices = [Person(alice.user) for _ in range(10)]

    with clock.at(midnight):
        at_once(10, lambda n: devices[n].api("GET", "me/"))

    assert alice.user.karma == 2


def test_votes_wait_as_pending_karma_that_only_the_owner_sees(alice, bob):
    post = alice.submit()
    assert pending(alice) == 0

    bob.vote(post), bob.vote(alice.comment(post))

    assert (pending(alice), alice.user.karma) == (2, 1)
    assert "+2 pending" in alice.page("/users/alice").text()
    assert "pending" not in bob.page("/users/alice").text()
    assert "pending_karma" not in bob.api("GET", "users/alice/")


@pytest.mark.parametrize("value", [1, -1])
def test_a_comment_counts_only_up_to_a_score_of_ten_either_way(alice, value):
    comment = alice.comment(alice.submit())
    first, *_, last = crowd = voters(12)
    for voter in crowd:
        voter.vote(comment, value)
    assert pending(alice) == 10 * value

    last.vote(comment, 0)
    assert pending(alice) == 10 * value

    first.vote(comment, 0)
    assert pending(alice) == 9 * value


def test_a_post_counts_without_limit(alice):
    post = alice.submit()
    for voter in voters(12):
        voter.vote(post)

    assert pending(alice) == 12


def test_the_job_adds_what_is_pending_once_and_removes_the_key(redis, job, alice, bob, carol):
    carol.vote(alice.submit()), carol.vote(bob.submit(), -1)

    job.run(), job.run()

    assert (alice.user.karma, bob.user.karma) == (2, 0)
    assert redis.keys("users/*/diff_karma") == []


def test_a_vote_withdrawn_after_the_job_is_taken_back_by_the_next(job, alice, bob):
    post = alice.submit()
    bob.vote(post), job.run()

    bob.vote(post, 0), job.run()

    assert alice.user.karma == 1


def test_the_job_visits_only_those_with_something_pending(job, alice, bob, carol):
    job.run()
    alice.vote(bob.submit())

    with round_trips() as trips:
        job.run()

    (settling,) = [trip for trip in trips if "karma/settle" in trip]
    assert f'"users":["{bob.id}"]' in settling


def test_a_job_killed_half_way_is_finished_by_the_next(monkeypatch, job, alice, bob, carol):
    carol.vote(alice.submit()), carol.vote(bob.submit())
    settle = models.SETTLE

    def settle_one_and_die(users):
        settle(users=users[:1])
        raise KeyboardInterrupt

    job.run_if_due()
    with clock.at(clock.now() + DAY):
        with monkeypatch.context() as dying:
            dying.setattr(models, "SETTLE", settle_one_and_die)
            with pytest.raises(KeyboardInterrupt):
                job.run_if_due()
        assert alice.user.karma + bob.user.karma == 3
        job.run_if_due()

    assert (alice.user.karma, bob.user.karma) == (2, 2)


def test_jobs_racing_with_votes_lose_and_double_nothing(job, alice):
    post, crowd = alice.submit(), voters(10)

    def vote_or_settle(n):
        for value in (1, -1, 0, 1):
            crowd[n].vote(post, value) if n < 10 else job.run()

    at_once(14, vote_or_settle)
    job.run()

    assert alice.user.karma == 11


def test_the_job_is_due_once_a_day_and_catches_up_after_downtime(job, alice, bob, midnight):
    def karma_at(moment):
        with clock.at(moment):
            job.run_if_due()
        return alice.user.karma

    first, second = alice.submit(), alice.submit()
    bob.vote(first)
    assert [karma_at(midnight + offset) for offset in (-2, -1, 0)] == [1, 1, 2]

    bob.vote(second)
    assert [karma_at(midnight + offset) for offset in (DAY - 1, 3.5 * DAY)] == [2, 3]
