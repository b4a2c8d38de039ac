import re

import pytest

from accounts.models import Role
from tests.support.people import Person
from tests.support.reading import texts
from yolonews.core import clock, store
from yolonews.core.background import events
from yolonews.core.store import schema

SAMPLE = re.compile(r'yolonews_(\w+(?:\{name="\w+"\})?) ([\d.e+-]+)')


def scrape(token):
    return Person().browser.get("/metrics", headers={"Authorization": f"Bearer {token}"})


def metrics(admin):
    lines = scrape(admin.token).content.decode().splitlines()
    samples = [SAMPLE.fullmatch(line) for line in lines if not line.startswith("# ")]
    return {sample[1]: float(sample[2]) for sample in samples}


def shown(admin):
    rows = admin.page("/moderation/health").css(".results li")
    return dict(texts(row, "span") for row in rows)


def test_healthz_says_whether_redis_answers(visitor, remote_redis, using):
    address, remote = remote_redis()
    with using(f"redis://{address}/0"):
        assert visitor.browser.get("/healthz").json() == {"status": "ok"}
        remote.execute_command("ACL", "SETUSER", "default", ">secret")
        remote.client_kill_filter(_type="normal")

        response = visitor.browser.get("/healthz")

    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert address not in response.content.decode()


@pytest.mark.parametrize(
    ("configured", "offered", "status"),
    [("secret", "secret", 200), ("secret", "secre", 401), ("secret", "é", 401), ("", "", 401)],
)
def test_a_scraper_can_have_a_token_of_its_own(settings, configured, offered, status):
    settings.METRICS_TOKEN = configured

    assert scrape(offered).status_code == status


def test_the_scrapers_token_opens_nothing_else(settings, visitor):
    settings.METRICS_TOKEN = "secret"

    visitor.api("GET", "health/", status=401, Authorization="Bearer secret")


def test_memory_is_shown_against_its_limit(redis, ada):
    redis.config_set("maxmemory", 10**9)
    try:
        numbers, page, answer = metrics(ada), shown(ada), ada.api("GET", "health/")
    finally:
        redis.config_set("maxmemory", 0)

    assert 0 < numbers["redis_memory_bytes"] < numbers["redis_memory_limit_bytes"] == 10**9
    assert page["Memory"].endswith(" of 953.7 MB")
    assert (answer["memory_limit"], answer["warnings"]) == (10**9, [])


def test_work_that_waits_is_shown_until_it_is_done(settings, ada):
    ada.submit()
    with store.connect(settings.BROKER_URL, 20) as broker:
        broker.rpush("celery", "a task", "another")

    with clock.at(clock.now() + 600):
        numbers, page = metrics(ada), ada.page("/moderation/health")

    assert (numbers["queue_depth"], numbers["users"], numbers["posts"]) == (2, 1, 1)
    assert numbers["events_waiting"] > 0
    assert numbers["event_lag_seconds"] >= 600
    assert texts(page, ".refusal") == ["Events are piling up. Is a worker running?"]
    events.drain()
    answer = ada.api("GET", "health/")
    assert (answer["waiting_events"], answer["event_lag"]) == (0, 0)


def test_the_last_run_of_each_job_and_the_last_backup_are_shown(yolonews, ada, file):
    assert (shown(ada)["Last backup"], shown(ada)["Last run of rank"]) == ("none yet", "not yet")
    assert metrics(ada)["last_backup_timestamp_seconds"] == 0  # or no alert on its age could fire

    with clock.at(then := int(clock.now()) - 7200):
        yolonews("runjob", "rank")
        yolonews("backup", file)

    numbers, page, answer = metrics(ada), shown(ada), ada.api("GET", "health/")
    assert numbers['job_last_run_timestamp_seconds{name="rank"}'] == then
    assert numbers["last_backup_timestamp_seconds"] == then
    assert page["Last backup"] == page["Last run of rank"] == "2 hours ago"
    assert {job["name"]: job["runs"] for job in answer["jobs"]}["rank"] == 1
    assert answer["last_backup_at"] == f"{clock.as_datetime(then):%Y-%m-%dT%H:%M:%SZ}"


def test_a_broker_that_is_away_hides_nothing_else(settings, ada, tmp_path):
    settings.BROKER_URL = f"unix://{tmp_path}/none"

    assert ada.api("GET", "health/")["queue_depth"] is None
    assert "queue_depth" not in metrics(ada)
    assert shown(ada)["Tasks in the queue"] == "the broker doesn’t answer"


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("CONFIG SET maxmemory-policy allkeys-lru", "Redis evicts (allkeys-lru)"),
        ("CONFIG SET appendonly no", "Redis doesn't persist"),
        ("ACL SETUSER default -@dangerous", "Redis forbids INFO"),
    ],
)
def test_a_redis_that_may_lose_data_is_warned_of(remote_redis, using, command, told):
    address, remote = remote_redis("--appendonly", "yes")
    remote.execute_command(*command.split())

    with using(f"redis://{address}/0"):
        schema.migrate()
        ada = Person.join("ada", role=Role.ADMIN)

        (warning,) = ada.api("GET", "health/")["warnings"]
        assert warning.startswith(told)
        assert texts(ada.page("/moderation/health"), ".refusal") == [warning]
        assert metrics(ada)["users"] == 1
