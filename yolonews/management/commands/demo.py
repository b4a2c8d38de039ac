from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.models import User
from yolonews.demo.community import Community
from yolonews.demo.features import ACTIVITIES
from yolonews.demo.words import read_texts

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Fills an empty site with a made-up community."
    makes_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--users", type=int, default=150)
        parser.add_argument("--posts", type=int, default=400)
        parser.add_argument("--comments", type=int, default=3000)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument(
            "--texts", type=Path, help="lines of JSON, each with a `text` for comments"
        )

    def handle(
        self, *, users: int, posts: int, comments: int, seed: int, texts: Path | None, **_: Any
    ) -> None:
        if users < 2 or posts < 1 or comments < 0:
            raise CommandError("A community needs at least 2 users, 1 post and 0 comments.")
        if User.objects.count():
            raise CommandError("This site has accounts already. `demo` fills only an empty one.")
        community = Community(seed, read_texts(texts) if texts else ())
        community.build(users, posts, comments, ACTIVITIES)
        self.say(f"Made up {users:,} users, {posts:,} posts and {comments:,} comments.")
        self.say(
            f"Sign in as {community.users[0].username}, or any of them, with the password {community.password}"
        )
