"""The same people throughout: alice and bob are new members, carol has karma, erin is an editor,
mona and max are moderators, and ada is the admin."""

import re
import shutil
import socket

import pytest
from django.conf import settings

from accounts.models import Role
from yolonews.core import caching, store
from yolonews.core.background import queues
from yolonews.core.store import fsck, keyspace, schema
from yolonews.operations import changed_settings, doctor, private_redis

from .support.people import Person

# The keyspace page names each of their fields.
RECORDS = {"user", "post", "comment", "message", "conversation", "private_message", "site_settings"}

pytest_plugins = [
    "tests.support.commands",
    "tests.support.browsers",
    "tests.support.sites",
    "tests.support.mail",
    "tests.support.redis_servers",
]


@pytest.fixture(scope="session")
def redis_server():
    with private_redis.in_use():
        store.client().config_set("appendfsync", "no")
        yield


@pytest.fixture(autouse=True)
def redis(redis_server, request):
    """An empty site, which every test must leave with declared keys and a clean `fsck`."""
    client = store.client()
    client.flushall()
    caching.clear_all()
    shutil.rmtree(settings.UPLOAD_DIR, ignore_errors=True)
    for cache in ("search", "threads"):
        shutil.rmtree(settings.DATA_DIR / cache, ignore_errors=True)
    (settings.DATA_DIR / "erasures.json").unlink(missing_ok=True)
    schema.migrate()
    changed_settings.follow()
    yield client
    if request.node.get_closest_marker("leaves_damage"):
        return
    names, pipeline = client.keys(), client.pipeline(transaction=False)
    for name in names:
        pipeline.type(name).ttl(name)
    replies = pipeline.execute()
    for name, kind, lifetime in zip(names, replies[::2], replies[1::2], strict=True):
        identified = keyspace.identify(name)
        assert identified, f"{name} is not declared"
        key = identified[0].key
        assert kind in (key.type.replace("sorted set", "zset"), "none"), name
        if identified[0].name in RECORDS and kind == "hash":
            fields = (re.sub(r"^(block|plonk|ban)(?=[A-Z])|:.*", "", f) for f in client.hkeys(name))
            assert [f for f in fields if not re.search(f"[`>]{f}`", key.content)] == [], name
        assert (lifetime != -1) == bool(key.expires), f"{name} has the wrong lifetime"
    assert not client.exists(queues.retries.key), "A handler has failed."
    assert fsck.check() == []


@pytest.fixture(autouse=True)
def no_outside_world(monkeypatch):
    """No name but `localhost` resolves, so nothing that a test saves can be fetched from outside."""
    resolve = socket.getaddrinfo

    def resolve_locally(host, port, family=0, type=0, proto=0, flags=0):
        only_numbers = 0 if host in ("localhost", b"localhost") else socket.AI_NUMERICHOST
        return resolve(host, port, family, type, proto, flags | only_numbers)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_locally)
    monkeypatch.setattr(doctor, "_from_outside", dict)  # no server is at this process's SITE_URL


@pytest.fixture
def transactional_db():
    """`live_server` asks for it, and there is no database."""


def person(name, **account):
    return pytest.fixture(name=name)(lambda redis: Person.join(name, **account))


alice = person("alice")
bob = person("bob")
carol = person("carol", karma=100)
erin = person("erin", role=Role.EDITOR)
mona = person("mona", role=Role.MODERATOR)
max_ = person("max", role=Role.MODERATOR)
ada = person("ada", role=Role.ADMIN)


@pytest.fixture
def visitor():
    return Person()


def pytest_collection_modifyitems(items):
    """`bin/test --quick` leaves out the tests that start a browser, or the site's own processes."""
    for item in items:
        if {"chromium", "new_site", "running_site", "new_redis"} & set(item.fixturenames):
            item.add_marker("slow")
