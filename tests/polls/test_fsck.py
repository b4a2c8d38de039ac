import pytest

from tests.support.damage import found_and_mended
from tests.support.polls import answer, votes


# The poll is post 1, and its answers are 2 and 3.
@pytest.mark.parametrize(
    ("damage", "key"),
    [
        ("HSET answer:2 votes 40", "answer:2"),
        ("HDEL answer:2 votes", "answer:2"),
        ("LREM poll.answers:1 0 2", "poll.answers:1"),
        ("RPUSH poll.answers:1 99", "poll.answers:1"),
        ("SET items.last_id 2", "items.last_id"),
        ("SET polls.current 99", "polls.current"),
    ],
)
def test_damage_is_found_and_mended(redis, poll, visitor, bob, damage, key):
    answer(visitor, poll)
    answer(bob, poll)

    assert found_and_mended(redis, damage) == {key}

    assert votes(visitor, poll) == {"Tabs": 2, "Spaces": 0}
    assert bob.submit()["id"] == 4
