import pytest

from posts.timeline import models
from tests.support.concurrency import at_once
from tests.support.people import Person
from tests.support.reading import all_ids, ids_of, pages_of, texts
from tests.support.round_trips import round_trips
from tests.support.sites import eventually
from yolonews.core.background import events
from yolonews.core.clock import DAY


def follow(reader, author, method="PUT"):
    reader.api(method, f"users/{author.name}/follow/")


def cached(redis, reader):
    return [int(post_id) for post_id in redis.zrevrange(f"timeline:{reader.id}", 0, -1)]


def newest_first(posts):
    return ids_of(posts)[::-1]


@pytest.fixture
def reader(alice, bob):
    """Bob, who follows alice."""
    follow(bob, alice)
    return bob


def test_the_timeline_has_my_posts_and_those_of_people_i_follow(alice, reader, carol):
    alice.submit("Hers"), carol.submit("A stranger's"), reader.submit("Mine")

    assert texts(reader.page("/timeline"), ".title") == ["Mine", "Hers"]
    assert [post["title"] for post in alice.results("feed/")] == ["Hers"]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_profile_feed_has_that_users_posts_only(alice, reader, visitor, method):
    _, his = alice.submit(), reader.submit()

    assert ids_of(visitor.api(method, f"feed/{reader.id}/", status=200)["results"]) == [his["id"]]


def test_the_author_sees_a_post_at_once_and_followers_after_the_fan_out(redis, alice, reader):
    old = alice.submit()
    alice.ids("feed/"), reader.ids("feed/")

    new = alice.submit()
    assert alice.ids("feed/") == newest_first([old, new])

    events.drain()
    assert cached(redis, reader) == newest_first([old, new])


def test_the_very_next_read_after_a_follow_or_unfollow_is_right(alice, bob):
    post = alice.submit()
    assert bob.ids("feed/") == []

    follow(bob, alice)
    assert bob.ids("feed/") == [post["id"]]

    follow(bob, alice, "DELETE")
    assert bob.ids("feed/") == []


def test_a_fan_out_makes_no_cache_that_would_pass_for_complete(redis, alice, reader):
    old = alice.submit()
    events.drain(), reader.ids("feed/")
    redis.delete(f"timeline:{reader.id}")

    new = alice.submit()
    events.drain()

    assert cached(redis, reader) == []
    assert reader.ids("feed/") == newest_first([old, new])


def test_an_empty_timeline_is_built_once_and_then_receives_posts(redis, alice, reader):
    reader.ids("feed/")
    with round_trips() as trips:
        reader.ids("feed/")
    assert not [trip for trip in trips if "timeline/build" in trip]

    post = alice.submit()
    events.drain()

    assert cached(redis, reader) == [post["id"]]


def test_a_post_made_during_a_rebuild_is_not_lost(monkeypatch, alice, reader):
    build, posts = models.BUILD, [alice.submit()]

    def post_then_build(**args):
        posts.append(alice.submit())
        events.drain()
        build(**args)

    monkeypatch.setattr(models, "BUILD", post_then_build)
    reader.ids("feed/")

    assert reader.ids("feed/") == newest_first(posts)
    assert len(posts) == 2


def test_rebuilds_racing_with_posts_lose_none(redis, alice, reader):
    def post_or_rebuild(n):
        for _ in range(4):
            if n % 2:
                alice.submit(), events.drain()
            else:
                redis.delete(f"timeline:{reader.id}"), reader.ids("feed/")

    at_once(6, post_or_rebuild)

    assert sorted(reader.ids("feed/")) == list(range(1, 13))


@pytest.mark.parametrize("undone_by", ["unfollow", "deletion"])
def test_a_late_fan_out_undoes_nothing(redis, alice, reader, undone_by):
    post = alice.submit()
    if undone_by == "unfollow":
        follow(reader, alice, "DELETE")
    else:
        alice.api("DELETE", f"posts/{post['id']}/")
    reader.ids("feed/")

    events.drain()

    assert cached(redis, reader) == reader.ids("feed/") == []


def test_paging_across_the_end_of_the_cache_repeats_and_skips_nothing(redis, alice, reader):
    reader.ids("feed/")
    expected = newest_first([alice.submit() for _ in range(105)])
    events.drain()

    assert cached(redis, reader) == expected[:100]
    for limit in (33, 50, 100):
        assert all_ids(reader, f"feed/?limit={limit}") == expected


def test_a_first_read_fills_the_cache_and_a_later_one_renews_it(redis, caps, alice, reader):
    caps.TIMELINE_SIZE = 3
    expected = newest_first([alice.submit() for _ in range(5)])

    reader.ids("feed/?limit=1")
    assert cached(redis, reader) == expected[:3]

    redis.expire(f"timeline:{reader.id}", DAY)
    reader.ids("feed/")
    assert redis.ttl(f"timeline:{reader.id}") > 6 * DAY


def test_a_fan_out_does_not_keep_an_absent_readers_cache_alive(redis, alice, reader):
    alice.submit(), reader.ids("feed/")
    redis.expire(f"timeline:{reader.id}", DAY)

    alice.submit(), events.drain()

    assert 0 < redis.ttl(f"timeline:{reader.id}") <= DAY


def test_deleted_posts_shorten_no_page_even_if_they_fill_the_cache(caps, alice, reader):
    caps.TIMELINE_SIZE = 3
    posts = [alice.submit() for _ in range(7)]
    reader.ids("feed/")

    for post in posts[4:]:
        alice.api("DELETE", f"posts/{post['id']}/")

    assert [ids_of(page) for page in pages_of(reader, "feed/?limit=2")] == [[4, 3], [2, 1]]


def test_followers_are_reached_in_batches_from_one_event(redis, monkeypatch, alice):
    monkeypatch.setattr(models, "BATCH_SIZE", 4)
    fans = [Person.join(f"fan{n}") for n in range(10)]
    for fan in fans:
        follow(fan, alice), fan.ids("feed/")
    alice.submit(), events.drain()

    post = alice.submit()
    assert redis.xlen("events") == 1
    with round_trips() as trips:
        events.drain()

    assert sum("timeline/fan_out" in trip for trip in trips) == 3
    assert {cached(redis, fan)[0] for fan in fans} == {post["id"]}


def test_a_post_made_while_the_worker_is_stopped_arrives_once_it_starts(
    redis, settings, new_site, alice, reader
):
    site = new_site(REDIS_URL=settings.REDIS_URL, SECRET_KEY=settings.SECRET_KEY)
    reader.ids("feed/")
    site.serve("--only", "worker")
    first = alice.submit()
    eventually(lambda: cached(redis, reader) and not redis.xlen("events"))
    site.stop()

    second = alice.submit()
    assert reader.ids("feed/") == [first["id"]]
    site.serve("--only", "worker")

    eventually(lambda: reader.ids("feed/") == newest_first([first, second]))


@pytest.mark.parametrize("cursor", ["soon", "1.2.3_4", "._1", "5", "9" * 400 + "_1"])
def test_a_made_up_cursor_is_refused(alice, reader, cursor):
    alice.submit()

    assert "That cursor is not one" in reader.page(f"/timeline?cursor={cursor}", status=400).text()
