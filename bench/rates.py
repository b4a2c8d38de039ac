"""Each workload's rate as a share of the floor's, the two measured in turn."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from statistics import median

from .audience import Audience
from .servers import Server, restart_web
from .workloads import OLD_STORIES, VOTES, Workload
from .wrk import Request, replay

MESSAGES_A_SECOND = 20
CHECKED_ANSWERS = 20
HEADER = "| Work | Target | Share of the floor | Requests a second | Share with gzip | Requests a second with gzip | Floor |"


@contextmanager
def _busy_board(audience: Audience, site: Server) -> Iterator[None]:
    done = threading.Event()

    def chat() -> None:
        with site.client() as http:
            while not done.wait(1 / MESSAGES_A_SECOND):
                token, body = audience.random.choice(audience.readers).token, {"text": "Hello"}
                Request("/api/boards/free/messages/", (), token, "POST", body).check(http)

    with ThreadPoolExecutor(1) as threads:
        chatting = threads.submit(chat)
        try:
            yield
        finally:
            done.set()
            chatting.result()


def _rate(workload: Workload, audience: Audience, site: Server, gzip: bool) -> float:
    size = audience.size
    with site.client() as http:
        for _ in range(CHECKED_ANSWERS):
            workload.make(audience).check(http, gzip)
    # The archive must last for all runs.
    count = len(audience.archive) // (2 * size.rounds) - CHECKED_ANSWERS
    requests = [
        workload.make(audience) for _ in range(count if workload is OLD_STORIES else size.requests)
    ]
    votes_before = audience.votes_cast()
    if workload.restarts:
        restart_web(site)
    with _busy_board(audience, site) if workload.busy_board else nullcontext():
        run = replay(site, requests, size, gzip)
    if workload is VOTES:
        assert audience.votes_cast() - votes_before >= run.answered, "Some votes changed nothing."
    if workload is OLD_STORIES and not size.stop_after:
        assert run.answered <= count, "Some stories were asked for twice."
    return run.rate


def measure(workload: Workload, audience: Audience, site: Server, floor: Server) -> str:
    """A row of the table."""
    for _ in range(workload.warm_up_runs if audience.size.rounds > 1 else 0):
        _rate(workload, audience, site, gzip=False)
    rounds = []
    for _ in range(audience.size.rounds):
        plain = _rate(workload, audience, site, gzip=False)
        base = replay(floor, [Request("/")], audience.size).rate
        compressed = _rate(workload, audience, site, gzip=True)
        rounds.append((plain / base, plain, compressed / base, compressed, base))
    share, rate, gzip_share, gzip_rate, base = map(median, zip(*rounds, strict=True))
    shares = f"{share:.1%} | {rate:,.0f} | {gzip_share:.1%} | {gzip_rate:,.0f}"
    return f"| {workload.name} | {workload.target:.0%} | {shares} | {base:,.0f} |"
