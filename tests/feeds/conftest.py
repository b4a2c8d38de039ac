import pytest


@pytest.fixture(params=["rss", "atom"])
def syntax(request):
    return request.param
