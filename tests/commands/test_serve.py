"""One whole site, which every test leaves running."""

import os
import signal
import stat

import pytest

from tests.support.people import PASSWORD
from tests.support.processes import admin_link, answers, client, living_groups, one_line, send_form
from tests.support.sites import Site, eventually, free_port

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    try:
        yield site.serve()
    finally:
        site.stop()


@pytest.fixture
def http(site):
    with client(site) as http:
        yield http


def test_it_prints_the_address_and_a_link_that_makes_one_admin(site, http):
    assert f"YOLONews is at {site.url} " in site.output
    link = eventually(lambda: admin_link(site))
    assert http.get(f"{link}0").status_code == 404

    send_form(http, link, username="Ada", password=PASSWORD)

    assert http.get("/api/me/").json()["role"] == "admin"
    assert http.get(link).status_code == 404


def test_debug_is_off(http):
    response = http.get("/nowhere")

    assert response.status_code == 404
    assert "Nothing here" in response.text
    assert "URLconf" not in response.text


@pytest.mark.parametrize("name", [".", "secret_key", "redis"])
def test_the_data_is_closed_to_other_users_of_the_machine(site, name):
    assert (site.data / name).stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) == 0


def test_a_command_shares_the_running_redis_and_leaves_it_running(site, http):
    redis = site.pid_of("redis")

    result = site.command("createuser", "bob", "--password-stdin", stdin=PASSWORD)

    assert result.returncode == 0, result.stderr
    assert http.get("/api/users/bob/").json()["username"] == "bob"
    assert site.pid_of("redis") == redis


def test_a_second_serve_on_the_same_data_is_refused_and_does_no_harm(site):
    web = site.pid_of("web")

    assert "already runs" in one_line(site.command("serve", "--port", free_port()))

    assert answers(site)
    assert site.pid_of("web") == web


def test_processes_that_are_killed_come_back_and_nothing_is_lost(site, http):
    http.post("/api/users/", json={"username": "carol", "password": PASSWORD})
    killed = {name: site.pid_of(name) for name in ("redis", "web", "worker", "beat")}

    for pid in killed.values():
        os.kill(pid, signal.SIGKILL)

    for name, pid in killed.items():
        eventually(lambda name=name, pid=pid: site.pid_of(name) != pid)
        eventually(lambda name=name: f"{name} stopped" in site.output)
    eventually(lambda: answers(site))
    with client(site) as anew:
        assert anew.get("/api/users/carol/").status_code == 200
    assert living_groups().isdisjoint(killed.values())
    assert living_groups() >= {site.pid_of(name) for name in killed}


def test_what_a_killed_serve_left_behind_does_not_block_the_next(site):
    orphans = {site.pid_of(name) for name in ("web", "worker", "beat")}
    site.process.kill()
    site.process.wait()

    site.serve()

    assert answers(site)
    assert living_groups().isdisjoint(orphans)
