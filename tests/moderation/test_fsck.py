import pytest

from tests.support.damage import found_and_mended
from tests.support.moderating import remove, report
from tests.support.people import PASSWORD
from yolonews.core import clock
from yolonews.core.background.jobs import all_jobs

# Users: alice 1, ada 2, and dan 3, whom alice invited. Posts: 1, and 2, removed.
# Comments: 3, and 4, removed. All is done on day 20089, a Wednesday in January 2025.
LINK = "posts.link:https://example.org/tides"
DAMAGE = [
    "DEL reports.open",
    "ZADD reports.open 5 'user 1'",
    "SET nodes/ppp 99",
    "DEL banners",
    "RPUSH banners 9",
    "DEL banners/id",
    "DEL user:1:invitees",
    "ZADD user:1:invitees 5 3",
    "ZADD user:2:invitees 5 3",
    "ZREM user:1:unlisted 2",
    "ZREM user:1:unlisted 4",
    "ZADD user:1:unlisted 1 1",
    "ZADD user:1:unlisted 3 3",
    "ZADD user:1:unlisted 99 99",
    "ZADD user:2:unlisted 2 2",
    f"DEL {LINK}",
    f"ZADD {LINK} 5 1",
    f"ZADD {LINK} 5 2",
    f"ZADD {LINK}x 5 1",
    "SET stats/comments/year/2025/link 9",
    "DEL stats/comments/year/2025/link",
    "SET stats/comments/month/202501/link 9",
    "DEL stats/comments/month/202501/link",
    "SET stats/comments/wday/2 9",
    "DEL stats/comments/wday/2",
    "SET stats/first_year 2030",
    "DEL stats/first_year",
    "HSET stats/daily/posts 20089 9",
    "DEL stats/daily/posts",
    "HSET stats/daily/comments/link 20089 9",
    "DEL stats/daily/comments/link",
]


@pytest.fixture
def site(alice, ada, visitor):
    with clock.at(20089 * clock.DAY):
        post = alice.submit(url="https://example.org/tides")
        remove(ada, "post", alice.submit())
        alice.comment(post), remove(ada, "comment", alice.comment(post))
        report(ada, "post", post)
        ada.api("POST", "site/banners/", {"text": "Welcome"})
        code = alice.api("POST", "me/invitations/")["code"]
        visitor.api("POST", "users/", {"username": "dan", "password": PASSWORD, "invitation": code})
    all_jobs()["stats"].run()


def test_each_damage_is_found_and_mended_exactly(redis, site):
    def read(key):
        # When a target was first reported is not worth the search.
        readers = {
            "string": redis.get,
            "hash": redis.hgetall,
            "list": lambda key: redis.lrange(key, 0, -1),
            "zset": lambda key: redis.zrange(key, 0, -1, withscores=key != "reports.open"),
            "none": lambda key: None,
        }
        return readers[redis.type(key)](key)

    for damage in DAMAGE:
        sound = read(key := damage.split()[1])

        assert key in found_and_mended(redis, damage), damage

        assert read(key) == sound, damage
