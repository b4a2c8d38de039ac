"""A real live process beside `live_server`, whose pages otherwise poll."""

import os
import signal
import subprocess
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import orjson
from playwright.sync_api import expect

from yolonews.operations import processes

from .sites import Site, eventually


class LiveProcess:
    def __init__(self, site):
        self.site, self.port = site, site.port + 1
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        command = processes.commands("127.0.0.1", self.site.port, 1)["live"]
        self.process = subprocess.Popen(command, env=self.site.env, start_new_session=True)
        eventually(lambda: self.streams() is not None)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def streams(self):
        """How many are open; None while it doesn't answer."""
        try:
            with build_opener(ProxyHandler({})).open(f"{self.url}/healthz", timeout=30) as response:
                return orjson.loads(response.read())["streams"]
        except OSError:
            return None


@contextmanager
def live_process(folder, settings, **options):
    shared = {"REDIS_URL": settings.REDIS_URL, "SECRET_KEY": settings.SECRET_KEY}
    live = LiveProcess(Site(folder, **shared, **options))
    settings.LIVE_URL = live.url
    settings.CONTENT_SECURITY_POLICY = settings.CONTENT_SECURITY_POLICY.replace(
        "connect-src 'self'", f"connect-src 'self' {live.url}/"
    )
    try:
        live.start()
        yield live
    finally:
        live.kill()


def wait_until(mode, *pages):
    """`streaming` or `polling`."""
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-live", mode, timeout=30_000)


def skip_the_wait(page):
    """Brings on the next poll, or the opening of the stream, of a page whose clock is installed."""
    page.clock.fast_forward(6000)
