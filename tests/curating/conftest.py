import pytest

from accounts.joining import SignUp
from tests.support.people import PASSWORD, Person


@pytest.fixture
def probation(ada):
    ada.api("PATCH", "site/", {"probation": True})


@pytest.fixture
def newcomer(settings):
    settings.SIGNUP_RATE = "1000/hour"

    def join(name, address="192.0.2.1", **more):
        return Person(SignUp.objects.sign_up(name, PASSWORD, address=address, **more))

    return join
