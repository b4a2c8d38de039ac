import pytest

from tests.support.polls import accept, propose


@pytest.fixture
def poll(alice, mona):
    return accept(mona, propose(alice))
