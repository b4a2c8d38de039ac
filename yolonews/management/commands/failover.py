from typing import Any

from yolonews.core.store import failover

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Has Sentinel make a replica the primary, and loses no write. Safe while the site runs."

    def handle(self, **_: Any) -> None:
        self.say(f"The primary is now {failover.move_primary()}.")
