from typing import Any

from django.core.management import CommandParser

from accounts.models import Role, User

from ..base import SiteCommand
from ..passwords import read_password


class Command(SiteCommand):
    help = "Makes an account."
    makes_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--role", choices=[role.value for role in Role], default=Role.MEMBER)
        parser.add_argument("--email", default="", help="It counts as confirmed.")
        parser.add_argument("--karma", type=int)
        parser.add_argument("--password-stdin", action="store_true")

    def handle(
        self,
        *,
        name: str,
        role: str,
        karma: int | None,
        password_stdin: bool,
        email: str = "",
        **_: Any,
    ) -> None:
        user = User.objects.create(
            name, read_password(password_stdin), email, role=Role(role), karma=karma, confirmed=True
        )
        self.say(f"Created the {user.role} {user.username}.")
