import pytest

from tests.support.damage import found_and_mended

KEYS = ["links/1/url", "links/1/news", "links/id", "nodes/1/converted"]


@pytest.fixture
def candidate(alice, mona):
    """Article 2, made from diary 1, with link 1 and mona's vote."""
    alice.submit(text="One.\n\nTwo.")
    alice.api("POST", "posts/1/convert/")
    alice.api("POST", "news/2/links/", {"title": "A link", "url": "example.org", "lang": "en"})
    alice.api("POST", "news/2/submit/")
    mona.api("PUT", "moderation/news/2/vote/", {"value": 1})


@pytest.mark.parametrize(
    "damage",
    [
        "HSET post:2 text Other",
        "DEL links/1/url",
        "SET links/1/url https://elsewhere.example/",
        "SET links/1/news 99",
        "DEL links/id",
        "DEL user:1:articles",
        "DEL nodes/1/converted",
        "SADD news/urgent 1",
        "SADD news/2/contre mona",
    ],
)
def test_damage_is_found_and_mended(redis, alice, candidate, damage):
    def state():
        return alice.results("me/articles/"), redis.mget(KEYS), redis.smembers("news/urgent")

    sound = state()

    assert found_and_mended(redis, damage) == {damage.split()[1]}
    assert state() == sound
