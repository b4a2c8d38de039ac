import pytest

from tests.support.damage import found_and_mended
from tests.support.origins import picture


@pytest.mark.parametrize(
    ("damage", "key"),
    [
        ("DEL img/cached", "img/cached"),
        ("ZADD img/cached 5 {blocked}", "img/cached"),
        ("ZADD img/cached 5 {kept}x", "img/cached"),
        ("DEL img/cached_bytes", "img/cached_bytes"),
        ("SET img/cached_bytes 5", "img/cached_bytes"),
        ("DEL img/blocked", "img/blocked"),
        ("LPUSH img/blocked {kept}", "img/blocked"),
    ],
)
def test_damage_is_found_and_mended(redis, mona, origin, share, damage, key):
    kept, blocked = (share(origin.serve(path, picture())) for path in ("/a", "/b"))
    mona.api("POST", "moderation/images/block/", {"url": blocked})

    assert key in found_and_mended(redis, damage.format(kept=kept, blocked=blocked))

    assert redis.zrange("img/cached", 0, -1) == [kept]
    assert redis.get("img/cached_bytes") == str(len(picture()))
    assert redis.lrange("img/blocked", 0, -1) == [blocked]
