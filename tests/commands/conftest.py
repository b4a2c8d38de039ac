from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def yolonews(settings, monkeypatch):
    """Runs a command in this process, on the test's data, and gives what it printed."""
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", StringIO(stdin))
        call_command(*map(str, arguments), stdout=(output := StringIO()))
        return output.getvalue()

    return run
