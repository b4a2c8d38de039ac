"""Real `yolonews` processes, for what Django's test client can't show."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from django.conf import settings


def eventually(condition, seconds=60):
    """Waits for another process. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def free_port():
    """A port that is free, as is the next one up."""
    while True:
        with suppress(OSError, OverflowError), socket.create_server(("127.0.0.1", 0)) as first:
            port = first.getsockname()[1]
            socket.create_server(("127.0.0.1", port + 1)).close()
            return port


class Site:
    """Options are settings without their `YOLONEWS_`."""

    def __init__(self, folder, **options):
        self.folder, self.data, self.log = folder, folder / "data", folder / "serve.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = [sys.executable, "-m", "yolonews"]
        options = {"DATA_DIR": self.data, "RATE_LIMITS": "off", "SUBMIT_INTERVAL": 0, **options}
        if options.get("REDIS_URL") == settings.REDIS_URL:  # which doesn't wait for the disk
            options.setdefault("REDIS_DURABILITY", "provider")
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DJANGO_", "YOLONEWS_"))
        }
        self.env |= {f"YOLONEWS_{name}": str(value) for name, value in options.items()}
        self.process = None

    def command(self, *arguments, stdin=""):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command,
            env=self.env,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def start(self, *arguments):
        command = [*self.program, "serve", "--port", str(self.port), "--workers", "1", *arguments]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

    def serve(self, *arguments):
        """Returns once the site answers or, without `web`, at once."""
        self.start(*arguments)
        if "--only" not in arguments or "web" in arguments[arguments.index("--only") + 1]:
            eventually(
                lambda: "YOLONews is at" in self.output or self.process.poll() is not None, 120
            )
            assert self.process.poll() is None, self.output
        return self

    @property
    def output(self):
        return self.log.read_text()

    def pid_of(self, name):
        """Of `redis`, `web`, `live`, `worker` or `beat`."""
        return int(eventually((self.data / "locks" / name).read_text))

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(60)


@pytest.fixture
def new_site(tmp_path_factory):
    """Pass `REDIS_URL=settings.REDIS_URL, SECRET_KEY=settings.SECRET_KEY` to share the test's data."""
    sites = []

    def make(**options):
        sites.append(Site(tmp_path_factory.mktemp("site"), **options))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()
