from typing import Any

from django.core.management import CommandParser

from accounts.credentials import Password
from accounts.models import User

from ..base import SiteCommand
from ..passwords import read_password


class Command(SiteCommand):
    help = "Lets someone back in: sets their password, turns two-factor off, and unlocks an imported account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--password-stdin", action="store_true")

    def handle(self, *, name: str, password_stdin: bool, **_: Any) -> None:
        user = User.objects.named(name)
        Password.objects.recover(user, read_password(password_stdin))
        self.say(f"Set the password of {user.username}.")
