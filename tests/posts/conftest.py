import pytest

from yolonews.core.store import fsck


@pytest.fixture
def caps(settings, redis):
    """Settings that shape the stored lists, which `fsck` must judge before they are put back."""
    yield settings
    assert fsck.check() == []
    redis.flushall()
