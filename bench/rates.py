"""Each workload's rate as a share of the floor's, the two measured in turn."""

from statistics import median

from .audience import Audience
from .servers import Server
from .workloads import VOTES, Workload
from .wrk import Request, replay

CHECKED_ANSWERS = 20
HEADER = "| Work | Target | Share of the floor | Requests a second | Share with gzip | Requests a second with gzip | Floor |"


def _rate(workload: Workload, audience: Audience, site: Server, gzip: bool) -> float:
    size = audience.size
    with site.client() as http:
        for _ in range(CHECKED_ANSWERS):
            workload.make(audience).check(http, gzip)
    requests = [workload.make(audience) for _ in range(size.requests)]
    votes_before = audience.votes_cast()
    run = replay(site, requests, size, gzip)
    if workload is VOTES:
        assert audience.votes_cast() - votes_before >= run.answered, "Some votes changed nothing."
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
