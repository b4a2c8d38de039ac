from typing import Any

from search.models import Search

from ..base import SiteCommand


class Command(SiteCommand):
    help = "Rebuilds the search index. Safe while the site runs."

    def handle(self, **_: Any) -> None:
        Search.objects.rebuild()
        self.say("Rebuilt the search index.")
