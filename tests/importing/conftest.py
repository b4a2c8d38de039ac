import json
from io import StringIO
from typing import NamedTuple

import pytest
from django.core.management import CommandError, call_command


class Outcome(NamedTuple):
    said: str
    problems: list[str]
    failure: str


@pytest.fixture
def bring_in(tmp_path, settings):
    """Imports bytes, text, or a list of objects as JSON Lines."""
    settings.REDIS_TIMEOUT = settings.REDIS_TIMEOUT  # commands raise it; this puts it back after

    def run(content, *options):
        if isinstance(content, list):
            content = "\n".join(map(json.dumps, content))
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        said, problems, failure = StringIO(), StringIO(), ""
        try:
            call_command("import", str(path), *options, stdout=said, stderr=problems)
        except CommandError as error:
            failure = str(error)
        return Outcome(said.getvalue().strip(), problems.getvalue().splitlines(), failure)

    return run
