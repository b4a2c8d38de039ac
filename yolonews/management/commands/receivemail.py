import os
import sys
from typing import Any

from django.core.management import CommandError

from yolonews.core.errors import Refusal

from ..base import SiteCommand


class Command(SiteCommand):
    """A mail server sends a mail back on status 65, and keeps it for later on 75, which `cli` gives any other failure."""

    help = "Takes one mail on standard input: a member's reply, or a bounce."

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv([*argv, "--traceback"])  # which makes Django raise, not print
        except CommandError as error:
            sys.exit(str(error))

    def handle(self, **_: Any) -> None:
        # Here, so that other commands don't load its parsers.
        from notifications.replies.incoming import MAX_MAIL_SIZE
        from notifications.replies.receiving import receive

        try:
            self.say(receive(sys.stdin.buffer.read(MAX_MAIL_SIZE + 1)))
        except Refusal as refusal:
            if refusal.status in (429, 503):
                raise
            self.stderr.write(refusal.detail)
            sys.exit(os.EX_DATAERR)
