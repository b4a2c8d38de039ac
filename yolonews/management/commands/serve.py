import multiprocessing
import os
import re
import socket
import subprocess
import tempfile
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.joining import SignUp
from accounts.models import User
from yolonews.core import locks
from yolonews.core.files import whole_file
from yolonews.core.languages import catalogs
from yolonews.core.store import health, redis_check
from yolonews.operations import assets, changed_settings, ports, processes
from yolonews.operations.caddy import Caddy
from yolonews.operations.nightly import Nightly
from yolonews.operations.redis_watch import RedisWatch
from yolonews.operations.supervisor import Child, Supervisor

from ..base import SiteCommand


def process_names(text: str) -> list[str]:
    names = list(dict.fromkeys(text.split(",")))
    if not set(names) <= set(processes.NAMES):
        raise ArgumentTypeError(f"choose among {','.join(processes.NAMES)}")
    return names


def domain_name(text: str) -> str:
    """People paste an address."""
    with suppress(UnicodeError):
        name = text.lower().removeprefix("https://").rstrip("/.").encode("idna").decode()
        if re.fullmatch(r"([a-z0-9-]+\.)*[a-z][a-z0-9-]*", name):
            return name
    raise ArgumentTypeError("give a name such as news.example.org")


def add_listening_options(parser: CommandParser) -> None:
    parser.add_argument("--domain", type=domain_name, help="serve this name over HTTPS")
    parser.add_argument("--host", help="by default 127.0.0.1, and with --domain every address")
    parser.add_argument("--port", type=int, default=8000, help="live takes the next one up")
    parser.add_argument("--https-port", type=int, default=443, help="with --domain")
    parser.add_argument("--http-port", type=int, default=80, help="with --domain")
    parser.add_argument(
        "--workers", type=int, default=min(os.cpu_count() or 1, 2), help="web processes"
    )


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


class Command(SiteCommand):
    help = "Runs the site."
    makes_site = True
    caddy: Caddy | None = None

    def add_arguments(self, parser: CommandParser) -> None:
        add_listening_options(parser)
        parser.add_argument("--demo", action="store_true", help="fill an empty site first")
        parser.add_argument(
            "--only",
            type=process_names,
            default=processes.NAMES,
            help="some of web,live,worker,beat",
        )

    def handle(
        self,
        *,
        domain: str | None,
        host: str | None,
        port: int,
        workers: int,
        demo: bool,
        only: list[str],
        **options: Any,
    ) -> None:
        if domain:
            if not {"web", "live"} <= set(only):
                raise CommandError("--domain needs web and live on this machine.")
            self.caddy = Caddy(
                domain, host or "", options["http_port"], options["https_port"], port
            )
        host = "127.0.0.1" if domain or not host else host
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if problem := redis_check.serving_problem():
            raise CommandError(problem)
        commands = processes.commands(host, port, workers)
        children = [Child(name, commands[name]) for name in only]
        wanted_ports = {
            name: number for name, number in (("web", port), ("live", port + 1)) if name in only
        }
        with ExitStack() as claims:
            for child in children:
                self.claim(child, claims)
            for number in wanted_ports.values():
                if reason := ports.obstacle(host, number):
                    raise CommandError(
                        f"Can't listen on {host}:{number}: {reason}. Choose another --port or --host."
                    )
            if self.caddy:
                children.append(self.prepare_https(self.caddy, claims))
            elif "web" in only:
                settings.HTTPS_URL_FILE.unlink(missing_ok=True)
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

    def prepare_https(self, caddy: Caddy, claims: ExitStack) -> Child:
        if (given := os.environ.get("YOLONEWS_SITE_URL", "").rstrip("/")) and given != caddy.url:
            raise CommandError(f"YOLONEWS_SITE_URL is {given}. Unset it to serve {caddy.url}.")
        self.claim(Child("caddy", []), claims)
        caddy.refuse_unless_it_can_start()
        with whole_file(settings.HTTPS_URL_FILE) as draft:
            draft.write(caddy.url.encode())
        os.environ["YOLONEWS_SITE_URL"] = caddy.url
        if not caddy.has_certificate:
            self.say(f"Asking {urlsplit(settings.ACME_URL).hostname} for a certificate.")
        return caddy.child()

    def prepare_environment(self, host: str, port: int) -> None:
        os.environ["YOLONEWS_DATA_DIR"] = str(settings.DATA_DIR)
        os.environ["PYTHONPATH"] = os.pathsep.join(
            filter(None, [os.environ.get("PYTHONPATH"), *self.checkout()])
        )
        if not os.environ.get("YOLONEWS_SITE_URL"):
            os.environ["YOLONEWS_SITE_URL"] = ports.local_url(host, port)
        # From anywhere else, a reader could claim any address.
        named = os.environ.get("YOLONEWS_TRUSTED_PROXIES", "")
        if self.caddy or (not named and ports.is_loopback(host)):
            os.environ["YOLONEWS_TRUSTED_PROXIES"] = f"127.0.0.0/8,::1,{named}"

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
        if self.caddy:
            self.caddy.watch(self.say)
        if (
            self.starting
            and (not self.caddy or self.caddy.has_certificate)
            and self.answers(*self.starting)
        ):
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
