from io import StringIO
from typing import NamedTuple

import pytest
from django.core.management import CommandError, call_command


class Outcome(NamedTuple):
    said: str
    problems: list[str]
    failure: str


@pytest.fixture
def command(settings):
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after

    def run(*arguments):
        said, problems, failure = StringIO(), StringIO(), ""
        try:
            call_command(*map(str, arguments), stdout=said, stderr=problems)
        except CommandError as error:
            failure = str(error)
        return Outcome(said.getvalue().strip(), problems.getvalue().splitlines(), failure)

    return run


@pytest.fixture
def yolonews(settings, monkeypatch):
    """Runs a command in this process, on the test's data, and gives what it printed."""
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", StringIO(stdin))
        call_command(*map(str, arguments), stdout=(output := StringIO()))
        return output.getvalue()

    return run
