"""The private Redis on a small disk of its own, which takes the right to mount one."""

import shutil
import subprocess

import pytest

from accounts.models import Role
from tests.support.faults import private_url
from tests.support.people import PASSWORD, Person
from tests.support.processes import client
from tests.support.sites import Site, eventually
from yolonews.core.store import fsck

pytestmark = pytest.mark.slow


@pytest.fixture
def small_site(tmp_path):
    site = Site(tmp_path, REDIS_TIMEOUT=20, RATE_LIMITS="on")
    site.data.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", site.data]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("It takes the right to mount a file system.")
    try:
        yield site.serve("--only", "web")
    finally:
        site.stop()
        subprocess.run(["umount", "--lazy", site.data], check=True)


def fill(path, leaving=0):
    with path.open("ab") as file:
        file.write(bytes(shutil.disk_usage(path).free - leaving))


def test_writes_stop_before_the_disk_fills_and_pages_stay_readable(small_site, look_at):
    site, redis = small_site, look_at(private_url(small_site))
    ada, filler, pid = (
        Person.join("ada", role=Role.ADMIN),
        site.data / "filler",
        site.pid_of("redis"),
    )
    post = ada.submit("Tides")
    expiring = [f"setup:{n:01000}" for n in range(20)]

    def statuses(http):
        return [
            http.get(post["path"]).status_code,
            http.post(
                "/api/auth/login/", json={"username": "ada", "password": PASSWORD}
            ).status_code,
            http.post("/api/posts/", json={"title": "More"}).status_code,
        ]

    # With a real hash, which the site's own processes can check.
    site.command("setpassword", "ada", "--password-stdin", stdin=PASSWORD)
    ada = Person(ada.user)
    with client(site) as http:
        http.headers["Authorization"], http.cookies["auth"] = f"Bearer {ada.token}", ada.token
        for key in expiring:
            redis.set(key, 1, ex=5)
        fill(filler, leaving=2_000_000)
        eventually(lambda: "is nearly full" in site.output)
        assert statuses(http) == [200, 200, 503]
        assert "is nearly full" in http.get("/moderation/health").text

        fill(filler, leaving=100_000)
        eventually(lambda: "is full" in site.output)
        fill(filler)
        # Redis logs a key's expiry, whatever else it refuses.
        eventually(lambda: not redis.exists(*expiring))
        assert statuses(http) == [200, 503, 503]
        assert "is full" in http.get("/moderation/health").text

        filler.unlink()
        eventually(lambda: "has room again" in site.output)
        eventually(lambda: statuses(http) == [200, 200, 201])

    assert site.pid_of("redis") == pid
    assert fsck.check() == []


def test_the_site_starts_and_is_read_on_a_full_disk(small_site, look_at):
    site = small_site
    look_at(private_url(site))
    post = Person.join("ada", role=Role.ADMIN).submit("Tides")
    site.stop()
    fill(site.data / "filler")

    site.serve("--only", "web")

    with client(site) as http:
        assert "Tides" in http.get(post["path"]).text
    assert "is full" in site.output
