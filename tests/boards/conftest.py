import pytest

from tests.support.streams import running_live


@pytest.fixture
def live(redis, settings):
    settings.STREAM_HEARTBEAT = 0.05
    with running_live() as live:
        yield live
