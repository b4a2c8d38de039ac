from typing import Any

from django.core.management import CommandParser

from transfer.importing.models import Import

from ..base import SiteCommand, counted


class Command(SiteCommand):
    help = "Tells the members of an imported community by mail that it has moved, each only once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *, dry_run: bool, **_: Any) -> None:
        members = counted(Import.objects.welcome(dry_run), "member")
        self.say(
            f"Would mail {members}."
            if dry_run
            else f"Queued a mail to {members}; `serve` sends it."
        )
