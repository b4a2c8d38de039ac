from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from transfer.exporting import archive

from ..base import SiteCommand, counted


class Command(SiteCommand):
    help = "Writes the whole community as JSON Lines in a zip, which `import` reads. Safe while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--public", action="store_true", help="only what a visitor can see")

    def handle(self, *, file: Path, public: bool, **_: Any) -> None:
        counts = archive.write(file, public)
        found = ", ".join(
            counted(counts[each], each) for each in ("member", "post", "comment", "upload")
        )
        self.say(f"Wrote {found} to {file}.")
