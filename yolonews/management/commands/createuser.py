import sys
from getpass import getpass
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.models import Role, User

from ..base import SiteCommand


def ask_for_password() -> str:
    if not sys.stdin.isatty():
        raise CommandError("There is no terminal to ask for a password on. Use --password-stdin.")
    password = getpass("Password: ")
    if password != getpass("Again: "):
        raise CommandError("The two passwords differ.")
    return password


class Command(SiteCommand):
    help = "Makes an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--role", choices=[role.value for role in Role], default=Role.MEMBER)
        parser.add_argument("--karma", type=int)
        parser.add_argument("--password-stdin", action="store_true")

    def handle(
        self, *, name: str, role: str, karma: int | None, password_stdin: bool, **_: Any
    ) -> None:
        password = sys.stdin.readline().rstrip("\r\n") if password_stdin else ask_for_password()
        user = User.objects.create(name, password, role=Role(role), karma=karma)
        self.say(f"Created the {user.role} {user.username}.")
