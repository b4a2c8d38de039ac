import pytest
from django.core.management import CommandError

from yolonews.core import clock


def test_rank_lets_a_new_post_pass_one_that_has_aged(yolonews, alice, bob, carol, redis):
    with clock.at(clock.now() - clock.DAY):
        old = alice.submit("Yesterday's", text="Words")
        bob.vote(old)
        carol.vote(old)
    new = alice.submit("Today's", text="Words")

    assert yolonews("runjob", "rank") == "Ran rank.\n"

    assert redis.zrevrange("posts.top", 0, -1, withscores=True) == [
        (str(new["id"]), pytest.approx(1 / 2**1.8, rel=0.05)),
        (str(old["id"]), pytest.approx(3 / 26**1.8, rel=0.05)),
    ]


def test_karma_adds_what_is_pending_once(yolonews, alice, bob, visitor):
    bob.vote(alice.submit(text="Words"))
    assert visitor.api("GET", "users/alice/")["karma"] == 1

    for _ in range(2):
        yolonews("runjob", "karma")
        assert visitor.api("GET", "users/alice/")["karma"] == 2


def test_an_unknown_job_is_answered_with_the_known_ones(yolonews):
    with pytest.raises(CommandError, match=r"karma.*rank"):
        yolonews("runjob", "laundry")
