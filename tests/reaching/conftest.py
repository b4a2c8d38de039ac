import pytest

from tests.accounts.conftest import inbox  # noqa: F401
from tests.commands.conftest import yolonews  # noqa: F401
from tests.support.origins import origin  # noqa: F401
from tests.support.people import Person


@pytest.fixture
def post(alice):
    return alice.submit("Tides")


@pytest.fixture
def dora(redis):
    """A member with a confirmed address."""
    return Person.join("dora", email="dora@example.org", confirmed=True)
