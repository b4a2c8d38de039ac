"""What one request of the mix costs each part, and whether that foretells the rate of separate hosts."""

import os
import resource
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from django.conf import settings

from search import index
from yolonews.core import locks, store

from . import search, servers
from .audience import Audience
from .workloads import MIX
from .wrk import replay

HOSTS = 2
RUNS = 3


def _wrks_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _load(
    audience: Audience, hosts: list[servers.Server], parts: dict[str, list[int]]
) -> tuple[float, dict[str, float]]:
    """Requests a second, and each part's processor time for one, in milliseconds."""

    def spent() -> dict[str, float]:
        return {name: sum(map(servers.seconds_used, pids)) for name, pids in parts.items()} | {
            "wrk": _wrks_seconds()
        }

    size = audience.size._replace(seconds=audience.size.seconds * RUNS)
    # Only the last run counts. New hosts need as long to warm up as the mix had.
    for _run in range(MIX.warm_up_runs // RUNS + 1):
        requests = [
            [MIX.make(audience) for _ in range(size.requests // len(hosts))] for _host in hosts
        ]
        before = spent()
        with ThreadPoolExecutor() as threads:
            runs = list(threads.map(replay, hosts, requests, [size] * len(hosts)))
    answered = sum(run.answered for run in runs)
    costs = {name: (seconds - before[name]) * 1000 / answered for name, seconds in spent().items()}
    return sum(run.rate for run in runs), costs


def _in_words(costs: dict[str, float]) -> str:
    return ", ".join(f"{name} {cost:.2f} ms" for name, cost in costs.items())


def capacity(audience: Audience, site: servers.Server) -> Iterator[str]:
    redis = store.client()
    parts = {name: [locks.holder(name) or 0] for name in ("web", "redis", "worker")}
    _rate, costs = _load(audience, [site], parts)
    yield f"| Processor time for a request of the mix | {_in_words(costs)} |"

    foretold = 1000 * (os.cpu_count() or 1) / sum(costs.values())
    redis.config_set("bind", servers.HOST)
    redis.config_set("port", port := servers.free_port())
    shared = {
        "YOLONEWS_REDIS_URL": f"redis://{servers.HOST}:{port}/0",
        "YOLONEWS_REDIS_DURABILITY": "provider",
        "YOLONEWS_SECRET_KEY": str(settings.SECRET_KEY),
    }
    search.wait_until_indexed()
    with ExitStack() as stack:
        hosts = []
        for number in range(HOSTS):
            folder = Path(f"host{number}").resolve()
            # With a copy of the index, which is as good as building one, and much quicker.
            shutil.copytree(index.home(), folder / "search")
            hosts.append(
                stack.enter_context(
                    servers.site(
                        "--only", "web", workers=1, YOLONEWS_DATA_DIR=str(folder), **shared
                    )
                )
            )
        rate, costs = _load(audience, hosts, parts | {"web": [host.pid for host in hosts]})
    redis.config_set("port", 0)
    yield f"| The same with {HOSTS} web hosts, and Redis over TCP | {_in_words(costs)} |"
    yield f"| Their requests a second: foretold by the first figures, measured | {foretold:,.0f}, {rate:,.0f} |"
