import multiprocessing
import os
import socket
import subprocess
import tempfile
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.joining import SignUp
from accounts.models import User
from yolonews.core import locks
from yolonews.core.languages import catalogs
from yolonews.core.store import health, redis_check
from yolonews.operations import assets, changed_settings, processes
from yolonews.operations.nightly import Nightly
from yolonews.operations.redis_watch import RedisWatch
from yolonews.operations.supervisor import Child, Supervisor

from ..base import SiteCommand


def process_names(text: str) -> list[str]:
    names = list(dict.fromkeys(text.split(",")))
    if not set(names) <= set(processes.NAMES):
        raise ArgumentTypeError(f"choose among {','.join(processes.NAMES)}")
    return names


def ensure_port_is_free(host: str, port: int) -> None:
    # Granian shares its port willingly, and would split the traffic with whoever has it.
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise CommandError(
            f"Can't listen on {host}:{port}: {reason}. Choose another --port or --host."
        ) from None


def run_to_its_end(command: list[str]) -> None:
    """Even when interrupted, so that it no longer holds Redis when `serve` leaves."""
    process = subprocess.Popen(command)
    try:
        if process.wait():
            raise CommandError("Couldn't make the demo.")
    finally:
        process.terminate()
        process.wait()


def prepare_files(has_web: bool) -> None:
    catalogs.prepare()
    if has_web:
        assets.collect()


def first_in_a_fork(work: Callable[[], None]) -> None:
    """For work whose result is cached on disk. Doing it takes memory that `serve` would never give back."""

    def quietly() -> None:
        with suppress(Exception):  # the second call reports it
            work()

    process = multiprocessing.get_context("fork").Process(target=quietly)
    process.start()
    process.join()
    work()


def folder_warning(name: str) -> str | None:
    folder: Path = getattr(settings, name)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return (
            f"Can't write in {folder} (YOLONEWS_{name}): {error.strerror}. "
            "Under systemd, it must be within the unit's ReadWritePaths."
        )
    return None


def kept_secret_key() -> str:
    return str(settings.SECRET_KEY_FILE.read_text()) if settings.SECRET_KEY_FILE else ""


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Command(SiteCommand):
    help = "Runs the site."
    makes_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="live takes the next one up")
        parser.add_argument(
            "--workers", type=int, default=min(os.cpu_count() or 1, 2), help="web processes"
        )
        parser.add_argument("--demo", action="store_true", help="fill an empty site first")
        parser.add_argument(
            "--only",
            type=process_names,
            default=processes.NAMES,
            help="some of web,live,worker,beat",
        )

    def handle(
        self, *, host: str, port: int, workers: int, demo: bool, only: list[str], **_: Any
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if problem := redis_check.serving_problem():
            raise CommandError(problem)
        commands = processes.commands(host, port, workers)
        children = [Child(name, commands[name]) for name in only]
        ports = {
            name: number for name, number in (("web", port), ("live", port + 1)) if name in only
        }
        with ExitStack() as claims:
            for child in children:
                self.claim(child, claims)
            for number in ports.values():
                ensure_port_is_free(host, number)
            self.prepare_environment(host, port)
            first_in_a_fork(partial(prepare_files, "web" in only))
            if demo and not User.objects.count():
                # In a process of its own, whose memory is given back.
                run_to_its_end(processes.command("demo"))
            backs_up = settings.PRIVATE_REDIS and settings.BACKUPS_KEPT and "beat" in only
            changed_settings.move_uploads(self.say)
            self.warn(
                ["UPLOAD_DIR"] * ("web" in only)
                + ["IMAGE_DIR"] * ("worker" in only)
                + ["BACKUP_DIR"] * bool(backs_up)
            )
            self.nightly = Nightly() if backs_up else None
            self.redis_watch = RedisWatch(self.say) if settings.PRIVATE_REDIS else None
            self.starting = (host, port) if "web" in only else None
            self.children, self.secret_key = children, kept_secret_key()
            Supervisor(children, self.say).run(self.tick)

    def warn(self, folders: list[str]) -> None:
        # The private Redis is set up right, and its watch speaks of the disk.
        about_redis = [] if settings.PRIVATE_REDIS else health.warnings()
        for warning in filter(None, [*about_redis, *map(folder_warning, folders)]):
            self.say(f"Warning: {warning}")

    def claim(self, child: Child, claims: ExitStack) -> None:
        if not (lock := locks.attempt(f"serve-{child.name}")):
            raise CommandError(
                f"Another `serve` already runs {child.name} for {settings.DATA_DIR}."
            )
        claims.enter_context(lock)
        child.kill_remains()
        locks.wait_for(child.name).close()

    def prepare_environment(self, host: str, port: int) -> None:
        os.environ["YOLONEWS_DATA_DIR"] = str(settings.DATA_DIR)
        os.environ["PYTHONPATH"] = os.pathsep.join(
            filter(None, [os.environ.get("PYTHONPATH"), *self.checkout()])
        )
        if not os.environ.get("YOLONEWS_SITE_URL"):
            os.environ["YOLONEWS_SITE_URL"] = local_url(host, port)
        # From anywhere else, a reader could claim any address.
        if not os.environ.get("YOLONEWS_TRUSTED_PROXIES") and is_loopback(host):
            os.environ["YOLONEWS_TRUSTED_PROXIES"] = "127.0.0.0/8,::1"

    def checkout(self) -> list[str]:
        """Run as `python manage.py`, the project need not be installed."""
        return [str(settings.BASE_DIR)] if (settings.BASE_DIR / "manage.py").exists() else []

    def tick(self) -> None:
        if (secret_key := kept_secret_key()) != self.secret_key:  # `restore` has brought its own
            self.secret_key = secret_key
            self.say("The secret key has changed.")
            for child in self.children:
                child.stop()
        if self.redis_watch:
            self.redis_watch.tick()
        if self.nightly:
            self.nightly.start_if_due()
        if self.starting and self.answers(*self.starting):
            self.starting = None
            self.announce(os.environ["YOLONEWS_SITE_URL"].rstrip("/"))

    def answers(self, host: str, port: int) -> bool:
        try:
            with socket.create_connection((host, port), timeout=2) as connection:
                connection.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
                return b" 200 " in connection.recv(64)
        except OSError:
            return False

    def announce(self, site_url: str) -> None:
        token = SignUp.objects.new_setup_token()
        self.say(f"YOLONews is at {site_url}  (Ctrl-C stops it)")
        if token:
            # `reverse` would import every view, and `serve` would keep them in memory.
            self.say(f"Create the first admin at {site_url}/setup/{token}")
