import pytest


@pytest.fixture
def post(alice):
    return alice.submit("Tides", url="https://example.org/tides", text="Twice a day.", tags=["sea"])
