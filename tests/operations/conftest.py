import shutil
import subprocess
from contextlib import ExitStack

import pytest
from django.test import override_settings
from redis import Redis

from tests.support.sites import eventually, free_port
from yolonews.core import store
from yolonews.core.store import health
from yolonews.operations import private_redis


@pytest.fixture(autouse=True)
def tidy_up(redis, settings):
    """A restore starts the tests' Redis anew, and keeps its former data."""
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT
    yield
    store.client.cache_clear()
    redis.config_set("appendfsync", "no")
    for former in settings.DATA_DIR.glob("redis.before-*"):
        shutil.rmtree(former)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.zip"


@pytest.fixture
def remote_redis(tmp_path_factory):
    """Starts a Redis with the options given. Gives its `host:port` and a client."""
    with ExitStack() as stack:

        def start(*options):
            port = free_port()
            command = [private_redis.executable(), "--bind", "127.0.0.1", "--port", str(port)]
            command += ["--save", "", "--repl-diskless-sync-delay", "0", *options]
            folder = tmp_path_factory.mktemp("redis")
            server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
            stack.enter_context(server)
            stack.callback(server.kill)
            eventually(lambda: not health.connection_problem(f"redis://127.0.0.1:{port}"))
            return f"127.0.0.1:{port}", stack.enter_context(Redis("127.0.0.1", port))

        yield start


@pytest.fixture
def using():
    """Within it, the site's Redis is the one at a URL."""

    def enter(url):
        stack = ExitStack()
        stack.callback(store.client.cache_clear)
        stack.enter_context(override_settings(REDIS_URL=url, PRIVATE_REDIS=False))
        store.client.cache_clear()
        return stack

    return enter
