import pytest

from tests.support.origins import origin  # noqa: F401
from tests.support.people import Person


@pytest.fixture
def post(alice):
    return alice.submit("Tides")


@pytest.fixture
def dora(redis):
    """A member with a confirmed address."""
    return Person.join("dora", email="dora@example.org", confirmed=True)


@pytest.fixture
def reply_address(settings):
    settings.REPLY_ADDRESS = "reply@news.example.org"


@pytest.fixture
def mail(reply_address, dora, bob, inbox):
    """About bob's reply to dora."""
    bob.comment(dora.submit("Tides"), "High *water*.")
    (sent,) = inbox.collect()
    return sent
