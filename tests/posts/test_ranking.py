from random import Random

import pytest

from posts import models
from tests.support.reading import all_ids, ids_of
from yolonews.core import clock
from yolonews.core.background.jobs import all_jobs
from yolonews.core.store import fsck

HOUR = 3600


@pytest.fixture
def start():
    return int(clock.now())


def submit_at(person, moment):
    with clock.at(moment):
        return person.submit()


def rerank_at(moment):
    with clock.at(moment):
        all_jobs()["rank"].run()


def rank_of(redis, post):
    rank = redis.zscore("posts.top", post["id"])
    assert float(redis.hget(f"post:{post['id']}", "rank")) == rank
    return rank


@pytest.mark.parametrize("exponent", [1.8, 1.0])
def test_rank_is_the_score_over_a_power_of_the_age(redis, caps, alice, bob, start, exponent):
    caps.RANK_EXPONENT = exponent
    post = submit_at(alice, start - 5 * HOUR)
    bob.vote(post)

    rerank_at(start)

    assert rank_of(redis, post) == pytest.approx(2 / 7**exponent)


def test_time_alone_changes_the_order(alice, bob, start):
    old, young = submit_at(alice, start - 3 * HOUR), submit_at(alice, start)
    bob.vote(old)

    rerank_at(start)
    assert bob.ids("posts/") == ids_of([young, old])

    rerank_at(start + 24 * HOUR)
    assert bob.ids("posts/") == ids_of([old, young])


def test_votes_and_new_posts_are_ranked_at_once_for_the_stored_instant(redis, alice, bob, start):
    old = submit_at(alice, start - HOUR)
    rerank_at(start)

    with clock.at(start + 36):
        new = alice.submit()
        bob.vote(old)

    assert rank_of(redis, old) == pytest.approx(2 / 3**1.8)
    assert rank_of(redis, new) == pytest.approx(1 / 1.99**1.8)


def test_posts_are_still_ranked_while_beat_has_long_been_down(redis, alice, start):
    rerank_at(start - 2 * HOUR)

    assert 0 < rank_of(redis, submit_at(alice, start)) <= 1


def test_a_post_voted_below_zero_sinks_to_the_bottom(alice, carol, mona, start):
    old, disliked = submit_at(alice, start - 1000 * HOUR), submit_at(alice, start)

    carol.vote(disliked, -1), mona.vote(disliked, -1)

    assert alice.ids("posts/") == ids_of([old, disliked])


def test_reading_writes_no_rank(redis, alice, visitor, start):
    post = submit_at(alice, start - HOUR)
    rank = rank_of(redis, post)

    alice.page("/"), visitor.page(post["path"]), visitor.ids("posts/")

    assert rank_of(redis, post) == rank


def test_beat_reranks_often_enough_for_a_minutes_freshness():
    from yolonews.celery import app

    assert app.conf.beat_schedule["rank"]["schedule"] <= 30


def test_only_the_newest_posts_are_ranked_and_a_deletion_lets_one_back(caps, alice, bob):
    caps.TOP_SIZE = 2
    first, second, third = (alice.submit() for _ in range(3))
    bob.vote(first)
    assert all_ids(bob, "posts/?limit=1") == ids_of([third, second])

    alice.api("DELETE", f"posts/{third['id']}/")

    assert bob.ids("posts/") == ids_of([first, second])


def ranking(redis):
    return redis.zrevrange("posts.top", 0, -1, withscores=True)


def test_a_ranking_that_is_cut_short_shows_nowhere_and_the_next_is_whole(redis, alice, start):
    posts = [submit_at(alice, start - hours * HOUR) for hours in (3, 2, 1)]
    before = ranking(redis)

    with clock.at(start + HOUR):
        assert models.RERANK(start=True, count=2)
    assert (ranking(redis), fsck.check()) == (before, [])

    rerank_at(start + 2 * HOUR)
    assert [rank_of(redis, post) for post in posts] == pytest.approx([n**-1.8 for n in (7, 6, 5)])


@pytest.mark.parametrize("seed", range(6))
def test_writes_between_a_rankings_batches_are_all_in_it(redis, caps, alice, bob, start, seed):
    caps.TOP_SIZE, random = 7, Random(seed)
    posts = [submit_at(alice, start - hours * HOUR) for hours in range(12, 0, -1)]

    def delete():
        alice.api("DELETE", f"posts/{posts.pop(random.randrange(len(posts)))['id']}/")

    writes = [delete, lambda: posts.append(alice.submit()), lambda: bob.vote(random.choice(posts))]
    with clock.at(start):
        more = models.RERANK(start=True, count=2)
    while more:
        for write in random.choices(writes, k=3):
            write()
        more = models.RERANK(count=2)
    interleaved = ranking(redis)
    assert fsck.check() == []

    rerank_at(start)
    assert interleaved == ranking(redis)


def test_a_repair_between_batches_reaches_the_new_ranking(redis, alice):
    posts = [alice.submit() for _ in range(3)]
    redis.hset(f"post:{posts[-1]['id']}", "score", 50)
    models.RERANK(start=True, count=2)

    fsck.repair()

    assert not models.RERANK(count=2)
    assert fsck.check() == []


@pytest.mark.parametrize(("size_before", "voted"), [(1, 2), (4, 0)])
def test_a_vote_between_batches_follows_a_changed_size(caps, alice, bob, size_before, voted):
    caps.TOP_SIZE = size_before
    posts = [alice.submit() for _ in range(4)]
    caps.TOP_SIZE = 3
    models.RERANK(start=True, count=2)

    bob.vote(posts[voted])

    assert not models.RERANK(count=2)
    assert fsck.check() == []
