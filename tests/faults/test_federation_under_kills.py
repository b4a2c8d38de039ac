import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import groupby
from threading import Event

import httpx
import orjson

from accounts.models import Role
from tests.support.audit import audit, everything
from tests.support.faults import IN_FULL, OPTIONS, SEED, kill, private_url
from tests.support.fediverse import TYPE, Remote, Server, signed
from tests.support.load import PAUSE, Load
from tests.support.people import Person
from tests.support.processes import client
from tests.support.sites import eventually

ROUNDS = 5 if IN_FULL else 1


class Host(Server):
    """Follows the site, and keeps replying to one post. It repeats an activity until it gets a 202."""

    def __init__(self, site, stopping):
        self.may_answer, self.is_holding = Event(), False
        self.may_answer.set()
        super().__init__("piefed")
        self.site, self.stopping, self.fay, self.replies = site, stopping, Remote(self, "fay"), []

    def _take(self, request):
        self.delivered.append(request)
        self.is_holding = not self.may_answer.is_set()
        self.may_answer.wait()
        request.answer(status=202)

    def send(self, http, type, object):
        body = orjson.dumps(self.fay.activity(type, object))
        inbox = f"{self.site.url}/ap/inbox"
        headers = signed(body, f"{self.fay.id}#key", inbox) | {"Content-Type": TYPE}

        def is_taken():
            with suppress(httpx.NetworkError, httpx.RemoteProtocolError):
                response = http.post(inbox, content=body, headers=headers)
                assert response.status_code in (202, 503), response.text
                return response.status_code == 202

        eventually(is_taken, 180)

    def keep_replying(self, post):
        with client(self.site) as http:
            while not self.stopping.wait(2 * PAUSE):
                note = self.fay.note(post, f"{self.host} {len(self.replies)}")
                self.send(http, "Create", note)
                self.replies.append(note)

    def created(self):
        """The ids of the items that it was told of. A repeat is allowed only straight after a first try."""
        bodies = (orjson.loads(body) for body, _ in groupby(r.body for r in list(self.delivered)))
        activities = (body["object"] for body in bodies if body["type"] == "Announce")
        return [each["object"]["id"] for each in activities if each["type"] == "Create"]


def test_what_got_a_202_is_applied_once_and_each_host_gets_everything_in_order(new_site, look_at):
    site = new_site(**OPTIONS, FETCH_ALLOW="127.0.0.1/32").serve()
    look_at(private_url(site))
    ada, load, stopping = Person.join("ada", role=Role.ADMIN), Load(site), Event()
    ada.api("PATCH", "site/", {"federation": "open"})
    thread, dice = ada.submit(), random.Random(SEED)

    with Host(site, stopping) as far, Host(site, stopping) as near, ThreadPoolExecutor() as threads:
        hosts = far, near
        with client(site) as http:
            for host in hosts:
                host.send(http, "Follow", f"{site.url}/ap/sections/0")
        eventually(lambda: all(host.delivered for host in hosts))
        runs = [
            threads.submit(h.keep_replying, f"{site.url}/ap/posts/{thread['id']}") for h in hosts
        ]

        def wait_for_traffic():
            wanted = [len(host.replies) + dice.randint(2, 5) for host in hosts]
            eventually(
                lambda: (
                    [run.result() for run in runs if run.done()]
                    or all(len(h.replies) >= n for h, n in zip(hosts, wanted, strict=True))
                )
            )
            load.wait_for_writes(5)

        try:
            with load:
                for _ in range(ROUNDS):
                    # One host gets a delivery, and the worker dies before it hears so.
                    far.may_answer.clear()
                    eventually(lambda: far.is_holding)
                    kill(site, "worker")
                    far.is_holding = False
                    far.may_answer.set()
                    for name in dice.sample(["web", "redis"], 2):
                        wait_for_traffic()
                        kill(site, name)
                    wait_for_traffic()
        finally:
            stopping.set()
            far.may_answer.set()
        for run in runs:
            run.result()

        eventually(
            lambda: not any(h["waiting_activities"] for h in ada.results("moderation/hosts/")), 180
        )
        ids = {
            item["id"]: f"{site.url}/ap/{kind}/{item['id']}"
            for kind, items in (("posts", load.posts), ("comments", load.comments))
            for item in items
        }
        stored = sorted(everything(ada, f"posts/{thread['id']}/comments/"), key=lambda c: c["id"])
        for host in hosts:
            theirs = [comment for comment in stored if comment["author"] == host.fay.handle]
            assert [c["text"] for c in theirs] == [note["content"] for note in host.replies]
            ids |= {c["id"]: note["id"] for c, note in zip(theirs, host.replies, strict=True)}

        # Posts and comments are numbered together, in the order in which they were made.
        in_order = [ids[number] for number in sorted(ids)]
        for host in hosts:
            eventually(lambda host=host: in_order[-1] in host.created(), 180)
            assert host.created() == in_order
        assert len(far.delivered) > len({request.body for request in far.delivered})

    audit(load, "Killed while federating", taken=len(stored), delivered=len(in_order) * len(hosts))
