import os
import pwd
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from yolonews.core.environment import FROM_THE_SHELL

from .serve import add_listening_options

UNIT = """\
# Save this as /etc/systemd/system/yolonews.service, and run: systemctl enable --now yolonews

[Unit]
Description=YOLONews
After=network-online.target
Wants=network-online.target

[Service]
User={user}
WorkingDirectory={folder}
Environment={environment}
ExecStart={command}
# `serve` stops its own processes, and Redis last.
KillMode=mixed
Restart=always
RestartSec=2
LimitNOFILE=65536
NoNewPrivileges=yes
ProtectSystem=full
{capabilities}
[Install]
WantedBy=multi-user.target
"""
PATH_SETTINGS = {"YOLONEWS_DATA_DIR", "YOLONEWS_ENV_FILE"}


def quoted(word: object) -> str:
    """As systemd.syntax(7) and systemd.unit(5) ask."""
    text = str(word).replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{text}"' if set(text) & set(" '\\") else text


class Command(BaseCommand):
    help = "Prints a systemd unit that runs this installation. Takes the options of `serve`."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_listening_options(parser)

    def handle(self, **options: Any) -> None:
        settings_file = Path(os.environ.get("YOLONEWS_ENV_FILE") or ".env").resolve()
        if lost := sorted(FROM_THE_SHELL - PATH_SETTINGS):
            raise CommandError(
                f"Move {', '.join(lost)} from this shell to {settings_file} first: "
                "anyone can read a unit, so it holds no settings."
            )
        options["domain"] = options["domain"] or urlsplit(settings.HTTPS_URL).hostname
        names = ["host", "port", "workers"]
        names += ["domain", "https_port", "http_port"] if options["domain"] else []
        arguments = [f"--{n.replace('_', '-')}={options[n]}" for n in names if options[n]]
        script = settings.BASE_DIR / "manage.py"
        program = [script] if script.exists() else ["-P", "-m", "yolonews"]
        environment = {
            "PATH": f"{os.environ['PATH']}:{sys.prefix}/system/bin",
            "YOLONEWS_DATA_DIR": settings.DATA_DIR,
        } | ({"YOLONEWS_ENV_FILE": settings_file} if settings_file.exists() else {})
        owner = (settings.DATA_DIR if settings.DATA_DIR.exists() else Path.cwd()).stat().st_uid
        words = map(quoted, [sys.executable, *program, "serve", *arguments])
        self.stdout.write(
            UNIT.format(
                user=pwd.getpwuid(owner).pw_name,
                folder=str(Path.cwd()).replace("%", "%%"),
                environment=" ".join(quoted(f"{n}={value}") for n, value in environment.items()),
                command=" ".join(words),
                capabilities="AmbientCapabilities=CAP_NET_BIND_SERVICE\n" * bool(options["domain"]),
            )
        )
