import pytest

from tests.support import origins
from yolonews.core.background import events
from yolonews.core.text.links import proxy_path

origin = origins.origin


@pytest.fixture(autouse=True)
def files(settings, tmp_path):
    """Gives the contents of the image cache, which each test has to itself."""
    default = {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path / "images"}}
    settings.STORAGES = {**settings.STORAGES, "default": default}
    return lambda: sorted(path.read_bytes() for path in tmp_path.glob("images/*/*"))


@pytest.fixture
def look(visitor):
    return lambda url, **headers: visitor.browser.get(proxy_path(url), headers=headers)


@pytest.fixture
def share(alice):
    """Posts an image, and lets the worker fetch it."""

    def share_(url):
        alice.submit(text=f"![A picture]({url})")
        events.drain()
        return url

    return share_
