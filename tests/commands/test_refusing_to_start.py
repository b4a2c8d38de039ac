import socket

import pytest
from django.core.management import CommandError

from tests.support.processes import living_groups, one_line
from yolonews.operations import private_redis


def test_a_busy_port_gets_one_line_and_leaves_no_redis_behind(new_site):
    site = new_site()

    with socket.create_server(("127.0.0.1", site.port)):
        line = one_line(site.command("serve", "--port", site.port))

    assert f"127.0.0.1:{site.port}" in line
    assert "in use" in line
    assert "--port" in line
    assert site.pid_of("redis") not in living_groups()


def test_an_unreachable_redis_gets_one_line_without_its_password(new_site):
    # Bound but not listening: nothing else can have the port, and it refuses connections.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        site = new_site(REDIS_URL=f"redis://:hunter2@{address}/0")

        line = one_line(site.command("serve", "--port", site.port))

    assert "Can't reach Redis" in line
    assert address in line
    assert "hunter2" not in line


def test_a_missing_redis_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sys.prefix", str(tmp_path))

    with pytest.raises(CommandError, match="redis-server"):
        private_redis.executable()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "news.example.org"),
        ("REDIS_URL", "not a url"),
        ("WRITE_RATE", "often"),
        ("RATE_LIMITS", "enabled"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(new_site, name, value):
    assert f"YOLONEWS_{name}" in one_line(new_site(**{name: value}).command("fsck"))


def test_settings_are_read_from_a_dot_env_file(new_site):
    site = new_site()
    (site.folder / ".env").write_text("YOLONEWS_EDIT_WINDOW=a while\n")

    assert "YOLONEWS_EDIT_WINDOW" in one_line(site.command("fsck"))
