from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from yolonews.operations import backups, nightly

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Writes the whole site to one file. Safe while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="without it, today's nightly backup")

    def handle(self, *, file: Path | None, **_: Any) -> None:
        if file:
            backups.write(file)
        file = file or nightly.back_up()
        self.say(f"Backed up to {file} ({file.stat().st_size / 1e6:,.1f} MB).")
