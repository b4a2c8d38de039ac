"""How fast activities come in and go out, and what they take in Redis."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count, product
from statistics import quantiles
from typing import Any

import httpx
import orjson

from accounts.models import Role, User
from federation import keys
from federation.actors.models import Actor
from federation.outgoing import keys as letter_keys
from federation.outgoing.models import Letter
from federation.protocol import signatures
from federation.protocol.addresses import PUBLIC
from federation.protocol.documents import RemoteActor
from moderation.site.models import SiteSettings
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core import store

from .audience import Audience
from .latencies import milliseconds
from .memory import bytes_each
from .peers import DEAD_EVERY
from .servers import HOST, PROJECT, Server, wait_until
from .workloads import MEMBERS_FRONT_PAGE

RATE = 300
SENDING_HOSTS = 5
CONNECTIONS = 4
COMMENT_EVERY = 5  # the rest are votes
Signed = tuple[bytes, dict[str, str]]


class Fediverse:
    def __init__(
        self, audience: Audience, site: Server, ports: list[str], private_key: str
    ) -> None:
        self.audience, self.site, self.private_key = audience, site, private_key
        self.url, self.numbers = f"http://{HOST}:{site.port}", count()
        self.hosts = [f"http://{HOST}:{port}" for port in ports]
        self.people = [
            f"{self.hosts[n % SENDING_HOSTS]}/u/person{n}" for n in range(audience.size.readers)
        ]
        self.posts = [
            post for post in audience.popular if post.takes_comments and not post.slow_seconds
        ]
        self.uncast = product(self.posts, self.people)

    def _signed(self, actor: str, type_: str, subject: Any) -> Signed:
        activity = {
            "id": f"{actor}/{next(self.numbers)}",
            "type": type_,
            "actor": actor,
            "object": subject,
        }
        body, inbox = orjson.dumps(activity), httpx.URL(f"{self.url}/ap/inbox")
        return body, signatures.signed_headers(inbox, f"{actor}#key", self.private_key, body)

    def vote(self) -> Signed:
        post, person = next(self.uncast)
        return self._signed(person, "Like", f"{self.url}/ap/posts/{post.id}")

    def comment(self) -> Signed:
        person, post = (
            self.audience.random.choice(self.people),
            self.audience.random.choice(self.posts),
        )
        note = {
            "id": f"{person}/{next(self.numbers)}",
            "type": "Note",
            "attributedTo": person,
            "to": [PUBLIC],
            "inReplyTo": f"{self.url}/ap/posts/{post.id}",
            "content": "",
            "source": {"content": self.audience.words.text(), "mediaType": "text/markdown"},
        }
        return self._signed(person, "Create", note)

    def send(
        self, activities: list[Signed], rate: float = float("inf"), connections: int = CONNECTIONS
    ) -> None:
        """It returns when all have been applied."""
        started = time.monotonic()

        def work(first: int) -> None:
            connection = HTTPConnection(HOST, self.site.port)
            for n in range(first, len(activities), connections):
                time.sleep(max(started + n / rate - time.monotonic(), 0))
                connection.request("POST", "/ap/inbox", *activities[n])
                response = connection.getresponse()
                assert (answer := response.read()) == b"", answer
            connection.close()

        with ThreadPoolExecutor(connections) as threads:
            list(threads.map(work, range(connections)))
        wait_until(lambda: not store.client().exists(keys.due_lanes("in")))

    def intake(self, rate: float) -> str:
        size, before = self.audience.size.samples, Comment.objects.count()
        activities = [self.vote() if n % COMMENT_EVERY else self.comment() for n in range(size)]
        with ThreadPoolExecutor(1) as thread, self.site.client() as http:
            sending = thread.submit(milliseconds, lambda: self.send(activities, rate))
            times: list[float] = []
            while not sending.done() or len(times) < 2:
                times.append(
                    milliseconds(lambda: MEMBERS_FRONT_PAGE.make(self.audience).check(http))
                )
                time.sleep(0.05)
        assert Comment.objects.count() - before > 0.9 * size / COMMENT_EVERY, (
            "Comments were refused."
        )
        return f"{size / sending.result() * 1000:,.0f} a second; the front page's p95 {quantiles(times, n=20)[-1]:.0f} ms"

    def weigh(self, make: Callable[[], Signed], number: int) -> str:
        activities = [make() for _ in range(number)]

        def add() -> None:
            self.send(activities, connections=1)
            redis = store.client()
            wait_until(lambda: not Letter.objects.dispatch(lambda letter: {}))
            # These are bounded, or go by themselves.
            passing = ("federation.seen:*", "idempotency*", "repeats:*", letter_keys.letters())
            redis.delete(
                "-", *(key for pattern in passing for key in redis.scan_iter(pattern, 10_000))
            )

        return f"{bytes_each(number, add):,.0f} bytes"

    def fan_out(self) -> str:
        wait_until(
            lambda: not Letter.objects.dispatch(lambda letter: {})
        )  # what is left of the intake
        for host in self.hosts:
            follower = RemoteActor(f"{host}/u/follower", False, "", f"{host}/inbox", {}, "", "", "")
            Actor.objects.follow(Actor("section", 0), follower, f"{host}/follow")
        alive = len(self.hosts) - len(self.hosts) // DEAD_EVERY

        def arrivals() -> list[float]:
            return list(httpx.get(f"{self.hosts[0]}/arrivals", trust_env=False, timeout=60).json())

        wait_until(lambda: len(arrivals()) == alive, pause=0.5)
        # The dead are to be tried at once, as if they had only just gone.
        redis = store.client()
        wait_until(lambda: redis.zcard(keys.due_lanes("out")) <= len(self.hosts) - alive)
        httpx.get(f"{self.hosts[0]}/forget", trust_env=False)
        started = time.time()
        Post.objects.submit(
            self.audience.authors[0], "To all servers", text=self.audience.words.text()
        )
        for host in redis.zrange(keys.due_lanes("out"), 0, -1):
            redis.zadd(keys.due_lanes("out"), {host: 0}, xx=True)
        wait_until(lambda: len(arrivals()) == alive, pause=0.5)
        return f"{max(arrivals()) - started:.1f} s"


def federation(audience: Audience, site: Server) -> Iterator[str]:
    admin = User.objects.create("federating_admin", "correct horse", role=Role.ADMIN)
    SiteSettings.objects.update(admin, federation="open", remote_votes=True, probation=False)
    pair, size = signatures.new_key_pair(), audience.size
    command = [sys.executable, "-m", "bench.peers", pair["public_key"], str(size.followees)]
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, text=True) as peers:
        try:
            assert peers.stdout
            others = Fediverse(audience, site, peers.stdout.readline().split(), pair["private_key"])
            yield f"| In Redis, a remote account with its first vote | {others.weigh(others.vote, size.readers)} |"
            yield f"| A remote vote | {others.weigh(others.vote, size.samples)} |"
            yield f"| A remote comment | {others.weigh(others.comment, size.samples // 2)} |"
            yield f"| Signed activities taken in and applied, sent at {RATE + 10} a second | {others.intake(RATE + 10)} |"
            yield f"| The same, sent as fast as they are taken | {others.intake(float('inf'))} |"
            yield f"| A post reaches {size.followees:,} hosts, a tenth of them dead | {others.fan_out()} |"
        finally:
            peers.terminate()
