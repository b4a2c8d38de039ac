"""A real live process beside `live_server`, whose pages otherwise poll.

Ask for `new_site` before `browse`: the process stops at once if the browsers have left first.
"""

import httpx
from playwright.sync_api import expect

from .sites import eventually


class LiveProcess:
    def __init__(self, new_site, settings, **options):
        self.site = new_site(
            REDIS_URL=settings.REDIS_URL, SECRET_KEY=settings.SECRET_KEY, **options
        )
        self.port = self.site.port + 1
        self.url = settings.LIVE_URL = f"http://127.0.0.1:{self.port}"
        settings.CONTENT_SECURITY_POLICY = settings.CONTENT_SECURITY_POLICY.replace(
            "connect-src 'self'", f"connect-src 'self' {self.url}/"
        )
        self.start()

    def start(self):
        self.site.serve("--only", "live")
        eventually(lambda: self.streams() is not None)

    def stop(self):
        self.site.stop()

    def streams(self):
        """How many are open; None while it doesn't answer."""
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).json()["streams"]
        except httpx.TransportError:
            return None


def wait_until(mode, *pages):
    """`streaming` or `polling`."""
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-live", mode, timeout=30_000)


def skip_the_wait(page):
    """Brings on the next poll, or the opening of the stream, of a page whose clock is installed."""
    page.clock.fast_forward(6000)
