import pytest

from yolonews.core.errors import Conflict
from yolonews.core.store import schema


@pytest.fixture
def migrations(monkeypatch):
    """Stands in for the real list, on data of the first format."""
    monkeypatch.setattr(schema, "MIGRATIONS", [])
    return schema.MIGRATIONS


def test_an_empty_store_is_stamped_with_the_current_format_and_not_migrated(redis, migrations):
    migrations.append(lambda _: pytest.fail("There is nothing to migrate."))
    redis.flushall()

    schema.migrate()

    assert redis.get("schema.version") == "2"


def test_only_the_migrations_past_the_stored_format_run_in_order_and_once(redis, migrations):
    ran, announced = [], []
    migrations += [lambda _, n=n: ran.append(n) for n in (2, 3, 4)]
    redis.set("schema.version", 2)

    schema.migrate(announced.append)
    schema.migrate(announced.append)

    assert (ran, redis.get("schema.version")) == ([3, 4], "4")
    assert announced[0] == "Migrating the data from format 2 to 3."


def test_a_migration_that_was_killed_is_run_again(redis, migrations):
    attempts = []

    def dies_once(_):
        attempts.append(redis.get("schema.version"))
        if len(attempts) == 1:
            raise KeyboardInterrupt

    migrations += [lambda _: None, dies_once]
    redis.set("schema.version", 1)
    with pytest.raises(KeyboardInterrupt):
        schema.migrate()

    schema.migrate()

    assert (attempts, redis.get("schema.version")) == (["2", "2"], "3")


def test_older_code_refuses_newer_data_and_leaves_it_alone(redis):
    redis.set("schema.version", 999)

    with pytest.raises(Conflict, match=r"format 999.*Upgrade"):
        schema.migrate()

    assert redis.get("schema.version") == "999"


def test_format_2_drops_the_first_formats_timelines_and_nothing_else(redis, alice, bob):
    bob.api("PUT", "users/alice/follow/")
    older = alice.submit("Older")
    untouched = set(redis.keys())
    redis.zadd(f"timeline:{bob.id}", {older["id"]: redis.zscore("posts.latest", older["id"])})
    redis.set("schema.version", 1)

    schema.migrate(lambda _: None)

    assert set(redis.keys()) == untouched
    assert bob.ids("feed/") == [older["id"]]


def test_a_full_redis_can_be_migrated(redis):
    redis.set("schema.version", 1)
    redis.config_set("maxmemory", 1)
    try:
        schema.migrate(lambda _: None)
    finally:
        redis.config_set("maxmemory", 0)

    assert schema.stored_version() == schema.current_version()
