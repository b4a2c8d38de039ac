import pytest

from tests.support.github import github_server
from tests.support.services import use_providers


@pytest.fixture
def github(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with github_server() as github:
        use_providers(settings, **github.options)
        yield github
