import json

import pytest

from tests.support import lobsters
from tests.support.people import PASSWORD, Person
from yolonews.core.store import keyspace


@pytest.fixture
def bring_in(tmp_path, command):
    """Imports bytes, text, or a list of objects as JSON Lines."""

    def run(content, *options):
        if isinstance(content, list):
            content = "\n".join(map(json.dumps, content))
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("import", path, *options)

    return run


@pytest.fixture
def tables():
    return lobsters.community()


@pytest.fixture
def move_in(tmp_path, command, tables):
    """Imports `tables`, as they are by then, from an SQLite file."""

    def run(*options):
        return command(
            "import", lobsters.write_sqlite(tmp_path / "lobsters.sqlite3", tables), *options
        )

    return run


def signed_in(name, password=PASSWORD, **more):
    person, body = Person(), {"username": name, "password": password, **more}
    person.token = person.browser.cookies["auth"] = person.api("POST", "auth/login/", body)["token"]
    return person


def contents(redis, *but_not):
    """All that Redis holds, but for ranks and the declarations that are named."""
    read = {
        "string": redis.get,
        "hash": lambda key: {f: v for f, v in redis.hgetall(key).items() if f != "rank"},
        "set": redis.smembers,
        "list": lambda key: redis.lrange(key, 0, -1),
        "zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
        "stream": redis.xrange,
    }
    return {
        key: read[redis.type(key)](key)
        for key in redis.scan_iter(count=10_000)
        if keyspace.identify(key)[0].name not in but_not
    }
