import hashlib

import pytest

from tests.support.origins import picture, svg
from yolonews.core.background import events

RED, BLUE = picture("red"), picture("blue")
DATE = "Wed, 01 Jan 2025 00:00:00 GMT"


@pytest.fixture
def an_hour_later(redis, look):
    """What lasts an hour has expired, a reader has looked, and the worker has done its work."""

    def later(url):
        assert redis.delete(f"img/updated/{url}", f"img/err/{url}")
        seen = look(url)
        events.drain()
        return seen

    return later


def test_only_the_worker_fetches_and_once_for_all_readers(alice, origin, look):
    url = origin.serve("/a.png", RED)
    alice.submit(text=f"![]({url})")

    assert [look(url).status_code for _ in range(3)] == [202] * 3
    assert origin.requests == []

    events.drain()
    assert look(url).content == RED
    events.drain()
    assert len(origin.requests) == 1


def test_a_fetch_is_recorded_by_its_bytes(origin, share, look, redis):
    headers = {
        "Content_Type": "text/html",
        "ETag": '"v1"',
        "Last_Modified": DATE,
        "Set_Cookie": "a=b",
    }
    url = share(origin.serve("/a.gif", RED, **headers))

    recorded = redis.hmget(f"img/{url}", "type", "checksum", "etag")
    assert recorded == ["image/png", hashlib.sha1(RED).hexdigest(), '"v1"']
    assert redis.get(f"img/updated/{url}") == DATE
    assert redis.ttl(f"img/updated/{url}") == pytest.approx(3600, abs=60)
    seen = look(url)
    assert (seen["Content-Type"], seen["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert not seen.cookies


def test_an_svg_is_served_in_a_sandbox(origin, share, look):
    seen = look(share(origin.serve("/a.png", svg("<rect/>"))))

    assert seen["Content-Type"] == "image/svg+xml"
    assert {"default-src 'none'", "sandbox"} <= set(seen["Content-Security-Policy"].split("; "))


def test_a_browser_asks_each_time_and_is_spared_the_bytes(origin, share, look):
    first = look(url := share(origin.serve("/a.png", RED)))

    again = look(url, If_None_Match=first["ETag"])

    assert "no-cache" in first["Cache-Control"]
    assert (again.status_code, again.content) == (304, b"")


@pytest.mark.parametrize("validator", [{"ETag": '"v1"'}, {"Last_Modified": DATE}])
def test_after_an_hour_it_is_revalidated(origin, share, look, an_hour_later, redis, validator):
    url = share(origin.serve("/a.png", RED, **validator))

    assert an_hour_later(url).content == RED

    assert [request.status for request in origin.requests] == [200, 304]
    assert redis.exists(f"img/updated/{url}")
    assert look(url).content == RED


def test_a_changed_image_replaces_its_copy(origin, share, look, an_hour_later, files):
    url = share(origin.serve("/a.png", RED, ETag='"v1"'))
    origin.serve("/a.png", BLUE, ETag='"v2"')

    stale = an_hour_later(url)

    assert stale.content == RED
    assert look(url, If_None_Match=stale["ETag"]).content == BLUE
    assert files() == [BLUE]


def test_an_unchanged_image_that_is_sent_again_keeps_its_copy(origin, share, an_hour_later, files):
    an_hour_later(share(origin.serve("/a.png", RED)))

    assert (len(origin.requests), files()) == (2, [RED])


@pytest.mark.parametrize(
    ("content", "status", "reason"),
    [
        (RED, 404, "status 404"),
        (b"", 304, "not a PNG"),
        (b"<html>", 200, "not a PNG"),
        (svg("<script/>"), 200, "holds script"),
        (RED + bytes(5 * 1024**2), 200, "larger than 5 MB"),
    ],
    ids=["missing", "unasked-304", "html", "script", "large"],
)
def test_a_failure_is_remembered_for_an_hour(
    origin, share, look, an_hour_later, redis, files, content, status, reason
):
    url = share(origin.serve("/a.png", content, status, Content_Type="image/png"))
    origin.serve("/a.png", BLUE)

    assert look(url).status_code == 404
    events.drain()
    assert (len(origin.requests), files()) == (1, [])
    assert reason in redis.get(f"img/err/{url}")
    assert redis.ttl(f"img/err/{url}") == pytest.approx(3600, abs=60)

    an_hour_later(url)
    assert look(url).content == BLUE


@pytest.mark.parametrize("answer", [(b"", 500), (b"<html>", 200)])
def test_the_last_good_copy_outlives_its_origin(origin, share, look, an_hour_later, answer):
    url = share(origin.serve("/a.png", RED))
    origin.serve("/a.png", *answer)

    an_hour_later(url)

    assert look(url).content == RED
    events.drain()
    assert len(origin.requests) == 2


def test_past_the_cap_the_least_recently_seen_goes(
    origin, share, look, an_hour_later, files, settings
):
    contents = {name: svg(f"<title>{name}</title>") for name in "abc"}
    settings.IMAGE_CACHE_SIZE = 2 * len(contents["a"])
    a, b, c = (origin.serve(f"/{name}", contents[name], ETag='"v1"') for name in "abc")
    share(a), share(b), an_hour_later(a)

    share(c)

    assert files() == [contents["a"], contents["c"]]
    assert look(b).status_code == 202
    events.drain()
    assert look(b).content == contents["b"]
    assert files() == [contents["b"], contents["c"]]


def test_a_lost_file_is_fetched_again(origin, share, look, tmp_path):
    url = share(origin.serve("/a.png", RED, ETag='"v1"'))
    next(tmp_path.glob("images/*/*")).unlink()

    assert look(url).status_code == 202
    events.drain()

    assert look(url).content == RED


def test_slow_origins_delay_none_of_the_sites_own_work(alice, mona, origin, redis):
    urls = [origin.serve(f"/{n}.png", lambda _: origin.stopped.wait()) for n in range(20)]
    alice.submit("Cheap watches", text=" ".join(f"![]({url})" for url in urls))
    mona.api("POST", "moderation/users/alice/purge/", {"reason": "Spam."})

    while event_ids := events.claim_new():
        for event_id in event_ids:
            events.handle(event_id)

    assert (origin.requests, redis.xlen("events"), mona.ids("posts/")) == ([], 0, [])
    assert redis.zcard("outside:images") == 20
