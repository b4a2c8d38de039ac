import pytest

from tests.support.boards import said, say
from tests.support.damage import found_and_mended


@pytest.mark.parametrize(
    ("damage", "key", "left"),
    [
        ("LREM boards/chans/free 0 1", "boards/msg/1", ["two"]),
        ("DEL boards/msg/1", "boards/chans/free", ["two"]),
        ("SET boards/id 1", "boards/id", ["one", "two"]),
        ("DEL boards/id", "boards/id", ["one", "two"]),
    ],
)
def test_damage_is_found_and_mended(redis, alice, damage, key, left):
    say(alice, "one")
    say(alice, "two")

    assert found_and_mended(redis, damage) == {key}

    say(alice, "three")
    assert said(alice) == [*left, "three"]
    assert len(redis.keys("boards/msg/*")) == len(left) + 1
