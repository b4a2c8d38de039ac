"""Members who keep writing to real sites over HTTP, and note all that is acknowledged."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

import httpx

from .faults import IN_FULL, SEED
from .people import Person
from .processes import client
from .sites import eventually

WRITERS = ("alice", "bob", "carol", "dave")
MIX = {"post": 2, "comment": 3, "vote": 3, "follow": 1, "message": 2, "letter": 1}
PAUSE = 0.05
PATIENCE = 180  # only keeps a failure from hanging


class Write(NamedTuple):
    kind: str
    writer: str
    # The text, which no two writes share; or that of the item voted on; or the name followed.
    what: str


class Answer(NamedTuple):
    status: int | None
    site: str
    sent: float
    seconds: float


def text_of(item):
    return item.get("title") or item["text"]


class Load:
    """Each writer repeats a request, with its Idempotency-Key, until the site takes or refuses it."""

    def __init__(self, *sites, bystanders=1000 if IN_FULL else 50):
        self.sites = sites
        self.writers = [Person.join(name) for name in WRITERS]
        self.bystanders = [Person.join(f"reader{n}") for n in range(bystanders)]
        self.acknowledged, self.answers, self.refusals = [], [], []
        self.posts, self.comments, self.voted_on = [], [], {}
        self._stopping, self._give_up_at = threading.Event(), float("inf")

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.writers))
        self._runs = [
            self._threads.submit(self._keep_writing, person, self.sites[n % len(self.sites)])
            for n, person in enumerate(self.writers)
        ]
        try:
            self.wait_for_writes(20)
        except BaseException as error:
            self.__exit__(error)
            raise
        return self

    def __exit__(self, failure, *_):
        self._give_up_at = time.monotonic() + (0 if failure else PATIENCE)
        self._stopping.set()
        self._threads.shutdown()
        for run in () if failure else self._runs:
            run.result()

    def wait_for_writes(self, number=10):
        """Until each site has acknowledged that many more. Gives the seconds until all had begun to."""
        since = time.monotonic()
        firsts = [self._wait_for((200, 201, 204), number, site, since)[0] for site in self.sites]
        return max(answer.sent + answer.seconds for answer in firsts) - since

    def wait_for_503s(self, number=8):
        self._wait_for((503,), number, self.sites[0], time.monotonic())

    def _wait_for(self, statuses, number, site, since):
        start = len(self.answers)

        def enough():
            for run in self._runs:
                assert not run.done(), run.exception()
            found = [
                answer
                for answer in self.answers[start:]
                if answer.status in statuses and answer.site == site.url and answer.sent > since
            ]
            return len(found) >= number and found

        return eventually(enough, PATIENCE)

    @property
    def statuses(self):
        return Counter(answer.status for answer in self.answers)

    @property
    def slowest_503(self):
        return max((answer.seconds for answer in self.answers if answer.status == 503), default=0)

    def _keep_writing(self, person, site):
        dice, unfollowed = random.Random(f"{SEED} {person.name}"), list(self.bystanders)
        with client(site) as http:
            http.headers["Authorization"] = f"Bearer {person.token}"
            for number in count():
                if self._stopping.wait(PAUSE):
                    return
                (kind,) = dice.choices(list(MIX), list(MIX.values()))
                self._write(http, person.name, kind, f"{person.name} {number}", dice, unfollowed)

    def _write(self, http, name, kind, text, dice, unfollowed):
        def send(method, route, **body):
            return self._send(http, method, f"/api/{route}", body, key=text)

        votable = [
            item
            for item in self.posts[-10:] + self.comments[-10:]
            if item["author"] != name and Write("vote", name, text_of(item)) not in self.voted_on
        ]
        if kind == "vote" and votable:
            item = dice.choice(votable)
            route = f"{'comments' if 'post_id' in item else 'posts'}/{item['id']}/"
            if item := send("PUT", f"{route}vote/", value=1):
                write = Write(kind, name, text_of(item))
                if write not in self.voted_on:  # a lost item's id is given out again
                    self.acknowledged.append(write)
                self.voted_on[write] = route
        elif kind == "follow" and unfollowed:
            followed = unfollowed.pop().name
            if send("PUT", f"users/{followed}/follow/"):
                self.acknowledged.append(Write(kind, name, followed))
        elif kind == "message":
            if send("POST", "boards/free/messages/", text=text):
                self.acknowledged.append(Write(kind, name, text))
        elif kind == "letter":
            to = dice.choice([other for other in WRITERS if other != name])
            if send("POST", "conversations/", to=to, subject=text, text="In private."):
                self.acknowledged.append(Write(kind, name, text))
        elif kind != "post" and self.posts:
            post = dice.choice(self.posts[-10:])
            if comment := send("POST", f"posts/{post['id']}/comments/", text=text):
                self.comments.append(comment)
                self.acknowledged.append(Write("comment", name, text))
        elif post := send(
            "POST", "posts/", title=text, text="Worth keeping, @alice.", tags=["faults"]
        ):
            self.posts.append(post)
            self.acknowledged.append(Write("post", name, text))

    def _send(self, http, method, path, body, key):
        site = str(http.base_url).rstrip("/")
        while True:
            sent = time.monotonic()
            assert sent < self._give_up_at, "The site never took a write."
            try:
                response = http.request(method, path, json=body, headers={"Idempotency-Key": key})
            except (httpx.NetworkError, httpx.RemoteProtocolError):  # a hang is not among them
                response = None
            status = response and response.status_code
            self.answers.append(Answer(status, site, sent, time.monotonic() - sent))
            if status == 503:
                assert response.headers["Retry-After"]
                assert response.json()["detail"].startswith("The site can't ")
            elif status and response.is_success:
                return response.json() if response.content else True
            elif status:
                assert status < 500, f"{method} {path}: {response.text}"
                self.refusals.append(f"{method} {path}: {response.text}")
                return None
            time.sleep(2 * PAUSE)
