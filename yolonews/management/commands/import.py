from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from moderation.stats.models import Statistics
from posts.importing.files import read_rows
from posts.importing.models import Import
from posts.importing.values import DATE_ORDERS

from ..base import SiteCommand, counted


class Command(SiteCommand):
    help = "Brings in Hacker News items, or a list of stories, from JSON, JSON Lines or CSV, gzipped or not."
    makes_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--attach",
            action="store_true",
            help="give items to members who have their author's name",
        )
        parser.add_argument(
            "--source",
            default="default",
            help="keeps one site's ids and authors apart from another's",
        )
        parser.add_argument("--encoding", default="utf-8")
        parser.add_argument(
            "--date-order", choices=DATE_ORDERS, help="how to read a date such as 01/02/2024"
        )

    def handle(
        self,
        *,
        file: Path,
        attach: bool,
        source: str,
        encoding: str,
        date_order: str | None,
        **_: Any,
    ) -> None:
        outcome = Import.objects.run(
            read_rows(file, encoding),
            source=source,
            attach=attach,
            date_order=date_order,
            progress=lambda items, what: track(items, f"{what:<10}", console=Console(stderr=True)),
        )
        Statistics.objects.roll_up()
        for line, problem in outcome.problems:
            self.stderr.write(f"Line {line}: {problem}")
        if outcome.unused_fields:
            self.say(f"Not used: {', '.join(sorted(outcome.unused_fields))}.")
        added = ", ".join(
            counted(outcome.added[noun], noun)
            for noun in ("post", "comment", "answer")
            if outcome.added[noun]
        )
        self.say(f"Added {added or 'nothing'}; {len(outcome.already_there):,} already there.")
        if outcome.problems:
            raise CommandError(
                f"Left out {counted(len(outcome.problems), 'row')}. Mend those and import the file again."
            )
