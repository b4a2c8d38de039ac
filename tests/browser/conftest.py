import pytest

from tests.support.live_process import live_process

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def browse(open_browser, live_server):
    """Opens a path in a fresh browser, signed in as the person if one is given."""

    def browse_(path, person=None, *, phone=False, **options):
        if phone:
            options["viewport"] = PHONE
        page = open_browser(live_server.url, person and person.token, **options)
        page.set_default_timeout(15_000)
        page.goto(path)
        return page

    return browse_


@pytest.fixture
def post(alice):
    return alice.submit("Tides explained", url="https://example.org/tides", tags=["science"])


@pytest.fixture
def live(tmp_path, settings):
    with live_process(tmp_path, settings) as live:
        yield live
