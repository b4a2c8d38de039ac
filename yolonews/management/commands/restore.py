import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.models import User
from yolonews.operations import backups, private_redis

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Loads a backup into the private Redis."
    makes_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--force",
            action="store_true",
            help="replace a site that isn't empty; its data is kept aside",
        )

    @contextmanager
    def site(self) -> Iterator[None]:
        """A Redis that won't start on its data is a reason to restore, so none is needed yet."""
        if not settings.PRIVATE_REDIS:
            raise CommandError(
                "`restore` loads only the private Redis. docs/backups.md gives the steps for a remote one."
            )
        yield

    def require_empty_site(self) -> None:
        try:
            with super().site():
                if User.objects.count():
                    raise CommandError("This site isn't empty.")
        except CommandError as error:
            raise CommandError(f"{error} Use --force to replace its data.") from None

    def handle(self, *, file: Path, force: bool, **_: Any) -> None:
        with backups.staged(file) as (folder, key_count):
            if not force:
                self.require_empty_site()
            backups.restore_uploads(file)
            former = private_redis.replace_folder(folder)
        if former and force:
            self.say(f"The former data is in {former}; delete it once you are sure.")
        elif former:
            shutil.rmtree(former)
        with super().site():
            self.say(f"Restored {key_count:,} keys.")
