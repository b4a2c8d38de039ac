import logging
from io import StringIO
from urllib.parse import urlsplit

import pytest

from accounts.feed_address.models import FeedKeyManager
from tests.support.processes import one_line
from yolonews.core.logs import WithoutSecrets

SECRET = "0123456789abcdef" * 2


@pytest.fixture
def log():
    """What the site's own handler writes."""
    handlers = logging.getLogger().handlers
    (handler,) = (h for h in handlers if isinstance(h.formatter, WithoutSecrets))
    console = handler.setStream(written := StringIO())
    yield written
    handler.setStream(console)


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        (f"/setup/{SECRET}", "/setup/***"),
        (f"/reset/{SECRET} failed", "/reset/*** failed"),
        (f"https://example.org/confirm/{SECRET}", "https://example.org/confirm/***"),
        (f"/signup?invitation={SECRET}&next=/", "/signup?invitation=***&next=/"),
        ("redis://:secret@db:6379/0", "redis://:***@db:6379/0"),
        ("smtp://me:p@ss@mail:587", "smtp://me:***@mail:587"),
        ("'unix:///redis.sock?db=0&password=secret'", "'unix:///redis.sock?db=0&password=***'"),
        ("https://example.org:8000/posts/12", "https://example.org:8000/posts/12"),
    ],
)
def test_secrets_in_addresses_are_masked(log, line, kept):
    logging.getLogger("any").warning("At %s", line)

    assert log.getvalue().endswith(f"At {kept}\n")


def test_a_fault_is_logged_without_the_secrets_of_its_request(log, monkeypatch, alice):
    def fail(manager, secret):
        raise RuntimeError(f"Can't serve /timeline/{secret}/rss")

    path = urlsplit(alice.api("PUT", "me/feed-address/")["rss_url"]).path
    monkeypatch.setattr(FeedKeyManager, "owner", fail)
    alice.browser.raise_request_exception = False

    alice.page(path, status=500)

    assert "RuntimeError: Can't serve /timeline/***/rss" in log.getvalue()
    assert path.split("/")[2] not in log.getvalue()
    assert alice.token not in log.getvalue()


def test_a_refused_password_for_redis_is_not_repeated(new_site, remote_redis):
    address, _ = remote_redis()

    complaint = one_line(new_site(REDIS_URL=f"redis://site:{SECRET}@{address}/0").command("fsck"))

    assert "Can't reach Redis" in complaint
    assert SECRET not in complaint


def test_a_request_that_is_too_large_logs_nothing(client, settings, caplog):
    too_long = client.post("/login", "a" * (settings.MAX_BODY_SIZE + 1), "text/plain")
    too_many = client.post("/login", "a=b&" * 2000, "application/x-www-form-urlencoded")

    assert (too_long.status_code, too_many.status_code, caplog.text) == (413, 400, "")
