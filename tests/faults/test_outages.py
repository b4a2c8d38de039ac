import resource
from contextlib import contextmanager, suppress

import pytest
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Role
from tests.support.audit import audit
from tests.support.faults import IN_FULL, OPTIONS, frozen, in_full, wait_for_a_scheduled_job, within
from tests.support.load import Load
from tests.support.people import PASSWORD, Person
from tests.support.processes import client
from tests.support.sites import eventually
from yolonews.core import store

TYPED = "Words that took an hour to find."
REFUSALS = 60 if IN_FULL else 8
limits_files = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It takes Linux.")


def answer(http, method, path, **request):
    """A busy machine can cause a 503 of its own."""

    def attempt():
        response = http.request(method, path, **request)
        return response.status_code != 503 and response

    return eventually(attempt)


@contextmanager
def away(site):
    """`serve` is held up, or it would start Redis again at once."""
    with frozen(site.process.pid):
        store.client().shutdown(nosave=True, now=True)
        yield


def stuck(site):
    return frozen(site.pid_of("redis"))


@pytest.mark.parametrize("outage", [away, stuck])
def test_without_redis_the_answer_is_a_quick_503_that_keeps_what_was_typed(site, outage):
    erin = Person.join("erin")
    with Load(site) as load, client(site) as http:
        http.cookies["auth"] = erin.token
        hidden = LexborHTMLParser(answer(http, "GET", "/submit").text).css("main [type=hidden]")
        form = {field.attributes["name"]: field.attributes["value"] or "" for field in hidden}
        form |= {"title": "A story", "text": TYPED}

        with outage(site):
            pages = [http.post("/submit", data=form)]
            pages += [http.get(path) for path in ("/", "/api/posts/", "/rss", "/healthz")]
            load.wait_for_503s(REFUSALS)
        resumed = load.wait_for_writes()

        for _ in range(2):
            assert answer(http, "POST", "/submit", data=form).is_redirect

    assert [page.status_code for page in pages] == [503] * len(pages)
    assert all(page.headers["Retry-After"] and "Traceback" not in page.text for page in pages)
    assert TYPED in pages[0].text
    assert [post["text"] for post in erin.results("users/erin/posts/")] == [TYPED]
    slowest = max(page.elapsed.total_seconds() for page in pages)
    audit(load, f"Redis {outage.__name__}", slowest_page=slowest, resumed_after=resumed)
    assert within(2, max(slowest, load.slowest_503))


def test_a_full_redis_refuses_writes_but_is_read_moderated_and_backed_up(site, tmp_path):
    redis, celery = store.client(), [site.pid_of(name) for name in ("worker", "beat")]
    Person.join("mona", role=Role.MODERATOR)
    spammer = Person.join("spammer")
    spam, more_spam = spammer.submit("Cheap watches"), spammer.submit("Cheap pills")

    with Load(site) as load, client(site) as http:
        post = load.posts[0]
        wait_for_a_scheduled_job()
        # The load itself takes Redis over the limit, which then drops so that it stays over.
        redis.config_set("maxmemory", redis.info()["used_memory"] + 50_000)
        try:
            load.wait_for_503s(1)
            redis.config_set("maxmemory", 1)
            load.wait_for_503s(REFUSALS)

            for path in ("/", "/latest", post["path"], "/board", "/search?q=keeping", "/healthz"):
                assert answer(http, "GET", path).status_code == 200, path
            mona = {"username": "mona", "password": PASSWORD}
            token = answer(http, "POST", "/api/auth/login/", json=mona).json()["token"]
            http.cookies["auth"] = token
            for path in ("/", "/timeline", "/dashboard", post["path"], "/moderation"):
                assert answer(http, "GET", path).status_code == 200, path
            http.headers["Authorization"] = f"Bearer {token}"
            removal = f"/api/moderation/posts/{spam['id']}/remove/"
            assert answer(http, "POST", removal, json={"reason": "Spam"}).status_code == 204
            assert "Cheap watches" not in answer(http, "GET", "/latest").text
            purge = "/api/moderation/users/spammer/purge/"
            assert answer(http, "POST", purge, json={"reason": "Spam"}).is_success
            eventually(lambda: more_spam["title"] not in answer(http, "GET", "/latest").text)
            backup = site.command("backup", tmp_path / "full.zip")
            assert backup.returncode == 0, backup.stderr
        finally:
            redis.config_set("maxmemory", 0)
        resumed = load.wait_for_writes()

    wait_for_a_scheduled_job()
    audit(load, "Redis full", resumed_after=resumed)
    assert within(2, load.slowest_503)
    assert [site.pid_of(name) for name in ("worker", "beat")] == celery


@contextmanager
def full_disk(redis, *pids):
    """No file can grow past the size of Redis's log, which is made the largest of them."""
    redis.pipeline().set("padding", "x" * 2_000_000).delete("padding").execute()
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in pids:
        resource.prlimit(pid(), resource.RLIMIT_FSIZE, (2_000_000, most))
    try:
        yield
    finally:
        for pid in pids:
            with suppress(ProcessLookupError):
                resource.prlimit(pid(), resource.RLIMIT_FSIZE, (most, most))


@limits_files
def test_the_private_redis_acknowledges_nothing_that_it_cannot_log_and_recovers(site):
    with Load(site) as load:
        # Each Redis that `serve` starts meanwhile inherits the limit.
        with full_disk(store.client(), lambda: site.process.pid, lambda: site.pid_of("redis")):
            load.wait_for_503s()
            before, restarts = len(load.acknowledged), site.output.count("redis stopped")
            eventually(lambda: site.output.count("redis stopped") > restarts + 1)
            load.wait_for_503s(REFUSALS)
            assert len(load.acknowledged) <= before + len(load.writers)  # done before the limit
        resumed = load.wait_for_writes()

    audit(load, "The private Redis can't write its log", resumed_after=resumed)
    assert within(2, load.slowest_503)


@in_full
@limits_files
def test_a_redis_that_outlives_a_full_disk_is_still_read_and_recovers(new_redis, new_site, look_at):
    server = new_redis("appendfsync everysec")
    site = new_site(**OPTIONS, REDIS_URL=server.url(), REDIS_DURABILITY="provider").serve(
        "--only", "web,worker,beat"
    )

    redis = look_at(server.url())
    with Load(site) as load, client(site) as http:
        with full_disk(redis, lambda: server.process.pid):
            load.wait_for_503s(REFUSALS)
            for path in ("/", load.posts[0]["path"], "/healthz"):
                assert answer(http, "GET", path).status_code == 200, path
        resumed = load.wait_for_writes()

    audit(load, "Another Redis can't write its log", resumed_after=resumed)
    assert within(2, load.slowest_503)
