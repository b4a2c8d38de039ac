import pytest

from tests.support.articles import Draft


@pytest.fixture
def draft(alice):
    return Draft(alice)


@pytest.fixture
def candidate(draft):
    draft.submit()
    return draft
