"""`far` runs a program that follows groups, and has fay; `micro` runs one that doesn't, and has mike."""

import logging
from ipaddress import ip_network

import pytest

from tests.support.fediverse import Remote, Server, ours


@pytest.fixture(autouse=True)
def federating(ada, settings, caplog):
    settings.FETCH_ALLOW = [ip_network("127.0.0.1/32")]
    ada.api("PATCH", "site/", {"federation": "open"})
    yield
    assert [
        r.getMessage()
        for r in caplog.get_records("call")
        if r.levelno >= logging.ERROR and "federation" in r.name
    ] == []


@pytest.fixture
def far():
    with Server("piefed") as server:
        yield server


@pytest.fixture
def micro():
    with Server("mastodon") as server:
        yield server


@pytest.fixture
def fay(far):
    return Remote(far, "fay")


@pytest.fixture
def mike(micro):
    return Remote(micro, "mike")


@pytest.fixture
def sea(ada):
    """The id of a section's group."""
    ada.api("POST", "sections/", {"name": "sea", "title": "The sea"})
    return ours("section", 1)


@pytest.fixture
def followed(sea, fay, far):
    fay.send("Follow", sea)
    assert far.summary() == ["Accept Follow"]
    return sea


@pytest.fixture
def community(ada, far):
    """A group on `far`, which the section `tides` mirrors."""
    group = Remote(far, "tides", "Group", featured=f"{far.url}/featured")
    ada.api(
        "POST", "sections/", {"name": "tides", "title": "Tides", "mirror_of": f"!{group.handle}"}
    )
    [follow] = far.received()
    group.send("Accept", follow)
    return group


def latest(person):
    return person.results("posts/?sort=latest")


def comments(person, post):
    return person.results(f"posts/{post['id']}/comments/")


def texts(person, post):
    return [comment["text"] for comment in comments(person, post)]


def read(person, item):
    return person.api("GET", f"{'comments' if 'post_id' in item else 'posts'}/{item['id']}/")
