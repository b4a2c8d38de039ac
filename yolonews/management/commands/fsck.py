from typing import Any

from django.core.management import CommandError, CommandParser

from search.models import Search
from yolonews.core.store import fsck

from ..base import SiteCommand, counted


class Command(SiteCommand):
    help = "Checks counters and indexes against the records. Safe while the site runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--repair", action="store_true", help="mend what can be derived")

    def handle(self, *, repair: bool, **_: Any) -> None:
        mended, left = fsck.repair() if repair else ([], fsck.check())
        if mended:
            Search.objects.start_rebuilding()
        for problem in mended:
            self.say(f"mended {problem}")
        for problem in left:
            self.say(str(problem))
        if left:
            advice = (
                " `fsck --repair` mends them."
                if all(p.mendable for p in left) and not repair
                else ""
            )
            raise CommandError(f"Found {counted(len(left), 'problem')}.{advice}")
        self.say(f"Mended {counted(len(mended), 'problem')}; clean now." if mended else "Clean.")
