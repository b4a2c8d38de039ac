from typing import Any

from django.core.management import CommandParser

from yolonews.core.background import queues
from yolonews.core.background.jobs import all_jobs

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Runs a scheduled job now."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("job", choices=sorted(all_jobs()))

    def handle(self, *, job: str, **_: Any) -> None:
        all_jobs()[job].run()
        if job == "digest":  # the job only fills the outbox, and no worker may be running
            queues.digests.drain()
        self.say(f"Ran {job}.")
