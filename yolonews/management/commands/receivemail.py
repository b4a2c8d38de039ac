import os
import sys
from typing import Any

from django.core.management import CommandError

from yolonews.core.errors import Refusal

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Takes one mail on standard input: a member's reply, or a bounce."

    def execute(self, *args: Any, **options: Any) -> str | None:
        """A mail server goes by the exit status: it sends a refused mail back, and keeps any other for later."""
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            if error.returncode != os.EX_DATAERR:
                error.returncode = os.EX_TEMPFAIL
            raise

    def handle(self, **_: Any) -> None:
        from posts.mailings.receiving import (
            receive,
        )  # here, so that other commands don't load its parser

        try:
            self.say(receive(sys.stdin.buffer.read()))
        except Refusal as refusal:
            if refusal.status in (429, 503):
                raise
            raise CommandError(refusal.detail, returncode=os.EX_DATAERR) from None
