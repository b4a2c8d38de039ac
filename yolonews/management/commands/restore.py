import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.models import Role, User
from posts.comments import ready
from yolonews.core.files import whole_file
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

    def replace_secret_key(self, secret_key: str) -> None:
        """The former one stays with the former data."""
        path: Path = settings.SECRET_KEY_FILE
        if path.exists() and private_redis.has_data():
            shutil.copy(path, private_redis.folder())
        with whole_file(path) as draft:
            draft.write(secret_key.encode())

    def handle(self, *, file: Path, force: bool, **_: Any) -> None:
        with backups.staged(file) as (folder, key_count):
            secret_key = backups.secret_key_in(file)
            if secret_key and secret_key != settings.SECRET_KEY and not settings.SECRET_KEY_FILE:
                raise CommandError(
                    "This backup was made with another secret key than YOLONEWS_SECRET_KEY, so the links in "
                    "sent mail and private feed addresses would stop working. Unset it to use the backup's, "
                    f"or set it to what `unzip -p {file} secret_key` prints."
                )
            if not force:
                self.require_empty_site()
            backups.restore_uploads(file)
            backups.restore_catalogs(file)
            if secret_key and settings.SECRET_KEY_FILE:
                self.replace_secret_key(secret_key)
            former = private_redis.replace_folder(folder)
            shutil.rmtree(ready.home(), ignore_errors=True)  # it has the former site's words
        if former and force:
            self.say(f"The former data is in {former}; delete it once you are sure.")
        elif former:
            shutil.rmtree(former)
        self.backs_up_first = False  # the file is that backup
        with super().site():
            self.say(f"Restored {key_count:,} keys.")
            if User.objects.count() and not User.objects.with_role(Role.ADMIN):
                self.say("The site has no admin. Make one with `createuser NAME --role admin`.")
