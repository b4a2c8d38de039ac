"""Real `serve`s that federate on loopback."""

from accounts.models import Role
from yolonews.core import caching
from yolonews.core.store import fsck

from .faults import OPTIONS, looking_at, private_url
from .people import Caller, Person
from .sites import Site, eventually


class FederatingSite(Site):
    """ada is its admin. It starts at once, and `open` waits for it, so that several can start together."""

    def __init__(self, folder):
        super().__init__(folder, **OPTIONS, FETCH_ALLOW="127.0.0.1/32")
        self.host = self.url.partition("://")[2]
        self.start("--only", "web,worker")

    def open(self, *names):
        """Turns federation on, and gives the members with these names."""
        eventually(lambda: "YOLONews is at" in self.output or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.output
        with looking_at(private_url(self)):
            caching.clear_all()
            self.ada = Caller(self, Person.join("ada", role=Role.ADMIN))
            members = [Caller(self, Person.join(name, karma=100)) for name in names]
        self.ada.api("PATCH", "site/", {"federation": "open"})
        return members

    def settle(self):
        """Waits until it has handled and delivered everything, none of which may have failed."""

        def is_idle():
            hosts = self.ada.results("moderation/hosts/")
            assert [host["error"] for host in hosts if host["error"]] == []
            return not any(h["waiting_deliveries"] or h["waiting_activities"] for h in hosts)

        eventually(is_idle)
        assert "Traceback" not in self.output, self.output
        with looking_at(private_url(self)):
            caching.clear_all()
            assert fsck.check() == []
