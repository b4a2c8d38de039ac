"""What an operator gets who sets nothing, and what happens when they change a setting later."""

import os
import signal
import subprocess
import sys

import pytest
from django.conf import settings as usual

from accounts.models import User
from tests.support import lobsters
from tests.support.faults import private_url
from tests.support.people import PASSWORD
from tests.support.processes import client
from tests.support.village import Village, picture
from yolonews.core import clock, store
from yolonews.core.background import events
from yolonews.core.environment import OPTIONS
from yolonews.core.store import fsck
from yolonews.operations import changed_settings
from yolonews.settings import machine

GIGABYTE = 1024**3


@pytest.mark.parametrize(
    ("cgroup", "files"),
    [
        ("0::/", {"memory.max": GIGABYTE}),
        (
            "0::/system.slice/site.service",
            {"system.slice/site.service/memory.max": "max", "system.slice/memory.max": GIGABYTE},
        ),
        ("5:cpu:/\n4:memory:/docker/1f", {"memory/memory.limit_in_bytes": GIGABYTE}),
    ],
    ids=["Docker", "systemd", "version 1"],
)
def test_a_containers_limit_counts_as_the_machines_memory(tmp_path, cgroup, files):
    assert machine.memory(tmp_path) > GIGABYTE
    for name, text in {
        "proc/self/cgroup": cgroup,
        **{f"sys/fs/cgroup/{n}": t for n, t in files.items()},
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")

    assert machine.memory(tmp_path) == GIGABYTE
    assert machine.share_for_redis(GIGABYTE) // 10**6 == 382


@pytest.mark.parametrize(("host", "is_trusted"), [("127.0.0.1", True), ("0.0.0.0", False)])
def test_a_proxy_on_loopback_is_trusted_only_by_a_site_that_listens_there(
    monkeypatch, host, is_trusted
):
    from yolonews.management.commands.serve import Command

    monkeypatch.setattr(os, "environ", {})

    Command().prepare_environment(host, 8000)

    assert ("YOLONEWS_TRUSTED_PROXIES" in os.environ) == is_trusted


def test_a_new_site_has_a_memory_limit_and_tells_its_proxys_readers_apart(new_site):
    site = new_site(RATE_LIMITS="on", SIGN_UP_RATE="1/hour").serve("--only", "web")

    with client(site) as http:
        answers = [
            http.post(
                "/api/users/",
                json={"username": f"reader{n}", "password": PASSWORD},
                headers={"X-Forwarded-For": address},
            )
            for n, address in enumerate(["192.0.2.1", "192.0.2.2", "192.0.2.1"])
        ]

    assert [answer.status_code for answer in answers] == [201, 201, 429]
    with store.connect(private_url(site), 30) as redis:
        assert redis.info()["maxmemory"] == machine.share_for_redis(machine.memory())


def test_a_proxy_that_is_not_trusted_shows_on_the_health_page(visitor, ada):
    visitor.browser.get(
        "/about", headers={"X-Forwarded-For": "192.0.2.1"}, REMOTE_ADDR="198.51.100.9"
    )

    assert "198.51.100.9 forwards requests" in ada.page("/moderation/health").text()


def test_a_killed_export_leaves_nothing_that_the_next_does_not_clear(yolonews, file, alice):
    script = f"""import os, pathlib
from yolonews.core.files import whole_file
with whole_file(pathlib.Path({str(file)!r})) as draft:
    draft.write(b"half"), draft.flush(), os.kill(os.getpid(), {signal.SIGKILL:d})"""
    subprocess.run([sys.executable, "-c", script], cwd=usual.BASE_DIR)
    assert len(list(file.parent.iterdir())) == 1

    yolonews("export", file)

    assert list(file.parent.iterdir()) == [file]


def test_a_larger_timeline_does_not_end_where_the_smaller_did(alice, bob, settings):
    settings.TIMELINE_SIZE = 3
    bob.api("PUT", "users/alice/follow/")
    posts = [alice.submit()["id"] for _ in range(5)]
    bob.ids("feed/")

    for size in (6, 2, 100):
        settings.TIMELINE_SIZE = size
        posts.append(alice.submit()["id"])
        events.drain()
        assert fsck.check() == []
        assert bob.ids("feed/") == posts[::-1]


def test_another_default_language_changes_no_posts_and_no_members(
    command, tmp_path, visitor, alice, settings
):
    visitor.send("/login", username="alice", password=PASSWORD)
    visitor.browser.get("/", headers={"Accept-Language": "en"})
    command("import", lobsters.write_sqlite(tmp_path / "lobsters.sqlite3", lobsters.community()))

    settings.LANGUAGE = "fr"

    assert {post["language"] for post in visitor.results("posts/?sort=latest")} == {"en"}
    assert alice.user.locale.language == "en"


def test_pictures_follow_their_folder(alice, visitor, settings, tmp_path):
    upload = alice.upload(picture())

    for folder in (tmp_path / "shared", tmp_path / "other", settings.UPLOAD_DIR):
        settings.UPLOAD_DIR = folder
        changed_settings.move_uploads(print)

        assert visitor.browser.get(upload["path"]).status_code == 200


@pytest.mark.leaves_damage  # its keys have other lifetimes than the clock's
@pytest.mark.parametrize("factor", [0.01, 100])
def test_no_number_can_be_changed_so_that_the_data_needs_a_repair(settings, redis, factor):
    """The site is three days old, so that keys have expired which a longer lifetime would have kept."""
    settings.VOTE_WINDOW = clock.DAY
    changed_settings.follow()
    alice = Village().people["alice"]
    events.drain()
    for key in redis.scan_iter(count=10_000):
        if 0 <= redis.ttl(key) < 3 * clock.DAY:
            redis.delete(key)
    before = User.objects.export(alice.user)

    for option in OPTIONS:
        name = option.variable.removeprefix("YOLONEWS_")
        if (
            type(value := getattr(settings, name, None)) in (int, float)
            and value
            and name != "REDIS_TIMEOUT"
        ):
            setattr(settings, name, type(value)(max(value * factor, 1)))
    with clock.at(clock.now() + 3 * clock.DAY):
        changed_settings.follow()

        assert fsck.check() == []
        assert User.objects.export(alice.user) == before
