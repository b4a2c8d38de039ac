from contextlib import ExitStack

import pytest

from tests.support.faults import OPTIONS, looking_at, private_url
from tests.support.redis_servers import make_certificate
from tests.support.sites import Site
from yolonews.core.store import schema


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"), **OPTIONS)
    try:
        yield site.serve()
    finally:
        site.stop()


@pytest.fixture
def site(running_site, look_at):
    """A whole `serve` with its private Redis, which a file's tests share, emptied."""
    look_at(private_url(running_site)).flushdb()
    schema.migrate()
    return running_site


@pytest.fixture
def look_at(redis):
    with ExitStack() as stack:
        yield lambda url, **settings: stack.enter_context(looking_at(url, **settings))


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path / "redis.pem")
