import subprocess
import sys

import pytest
from django.conf import settings


@pytest.mark.slow
def test_a_tiny_run_of_the_benchmark_gives_every_figure():
    command = [sys.executable, "-m", "bench", "--size", "tiny"]

    result = subprocess.run(
        command, cwd=settings.BASE_DIR, capture_output=True, text=True, timeout=400
    )

    assert result.returncode == 0, result.stderr
    for figure in (
        "Front page, visitor",
        "Lobsters' mix",
        "Votes",
        "Search",
        "streams",
        "followers",
        "a comment",
    ):
        assert figure in result.stdout


@pytest.mark.slow
def test_a_tiny_import_is_timed():
    command = [sys.executable, "-m", "bench", "--size", "tiny", "--import"]

    assert "is clean" in subprocess.check_output(command, cwd=settings.BASE_DIR, text=True)


@pytest.mark.slow
def test_a_tiny_run_of_federation_gives_its_figures():
    command = [sys.executable, "-m", "bench", "--size", "tiny", "--only", "federation"]

    assert "a tenth of them dead" in subprocess.check_output(
        command, cwd=settings.BASE_DIR, text=True
    )
