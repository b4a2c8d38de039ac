import socket
from importlib.metadata import version

import pytest
from django.core.management import CommandError

from tests.support.processes import living_groups, one_line
from tests.support.redis_servers import REDIS_PASSWORD
from tests.support.sites import eventually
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
        ("REDIS_MAX_MEMORY", "1.5gb"),
        ("DISK_RESERVE", "plenty"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(new_site, name, value):
    assert f"YOLONEWS_{name}" in one_line(new_site(**{name: value}).command("fsck"))


def test_settings_are_read_from_a_dot_env_file(new_site):
    site = new_site()
    (site.folder / ".env").write_text("YOLONEWS_EDIT_WINDOW=a while\n")

    assert "YOLONEWS_EDIT_WINDOW" in one_line(site.command("fsck"))


def test_settings_are_read_from_a_named_file_which_must_be_there(new_site, tmp_path):
    site = new_site(ENV_FILE=tmp_path / "site.env")
    assert "site.env" in one_line(site.command("fsck"))

    (tmp_path / "site.env").write_text("YOLONEWS_EDIT_WINDOW=a while\n")

    assert "YOLONEWS_EDIT_WINDOW" in one_line(site.command("fsck"))


@pytest.mark.parametrize("command", ["backup", "fsck", "reindex", "runjob rank", "setpassword a"])
def test_a_command_that_reads_a_site_makes_none(new_site, command):
    site = new_site()

    assert f"There is no site in {site.data}" in one_line(site.command(*command.split()))
    assert list(site.folder.iterdir()) == []


def test_a_remote_database_without_a_site_is_named_and_left_empty(new_redis, new_site):
    server = new_redis()

    line = one_line(new_site(REDIS_URL=server.url(5)).command("backup"))

    assert f"no site in the Redis at 127.0.0.1:{server.port}/5." in line
    assert server.client.info("keyspace") == {}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("databases 1", "YOLONEWS_CACHE_URL"),
        ("databases 2", "database of the task queue"),
        (f"user default on >{REDIS_PASSWORD} ~* resetchannels +@all", "channels &*"),
        (f"user default on >{REDIS_PASSWORD} ~* &* +@all -@scripting", "+@scripting"),
        # It fails on a script's first line, as a Redis before 7.0 does.
        ('rename-command EVAL ""', "Redis 7.0 or newer"),
    ],
)
def test_a_redis_that_cannot_hold_the_site_is_told_why(new_redis, new_site, line, complaint):
    site = new_site(REDIS_URL=new_redis(line).url())

    assert complaint in one_line(site.command("serve", "--port", site.port))


def test_a_private_redis_that_refuses_its_options_is_quoted(new_site, tmp_path):
    wrapper = tmp_path / "redis-server"
    wrapper.write_text(f'#!/bin/sh\nexec {private_redis.executable()} "$@" --nonsense 1\n')
    wrapper.chmod(0o755)
    site = new_site()
    site.env["PATH"] = f"{tmp_path}:{site.env['PATH']}"

    assert "nonsense" in one_line(site.command("serve", "--port", site.port))


def test_a_folder_that_cannot_be_written_is_warned_of(new_site, tmp_path):
    (tmp_path / "file").touch()
    site = new_site(BACKUP_DIR=tmp_path / "file" / "backups").serve("--only", "beat")

    eventually(lambda: "(YOLONEWS_BACKUP_DIR)" in site.output)


@pytest.mark.parametrize("arguments", ["--version", "version", "fsck --version"])
def test_the_version_is_the_projects(new_site, arguments):
    assert new_site().command(*arguments.split()).stdout == f"{version('yolonews')}\n"
