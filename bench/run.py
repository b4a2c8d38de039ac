import shutil
import subprocess
import time
from pathlib import Path

from yolonews.core import store
from yolonews.core.store import health
from yolonews.demo.words import read_texts
from yolonews.operations import private_redis, processes

from . import capacity, fediverse, latencies, memory, rates, search, sections, servers, streams
from .audience import Audience
from .sizes import SIZES, Size
from .workloads import WORKLOADS

SLOW_MICROSECONDS = 5000
SLOW_LOG_LENGTH = 100_000
# Those that add the most to the site come last.
FIGURES = (
    latencies.last_pages,
    search.search,
    latencies.cold_timeline,
    streams.open_streams,
    capacity.capacity,
    memory.old_comments,
    memory.bytes_per_item,
    latencies.fan_out,
)


def say(line: str) -> None:
    print(line, flush=True)


def _make_up_site(size: Size, kept: Path | None, texts: Path) -> None:
    if kept and kept.exists():
        shutil.copytree(kept, private_redis.folder())
        return
    started = time.monotonic()
    command = processes.command(
        f"demo --users {size.users} --posts {size.posts} --comments {size.comments}"
    )
    subprocess.run([*command, "--texts", texts], check=True, stdout=subprocess.DEVNULL)
    say(f"`demo` made {size.posts:,} posts and the rest in {time.monotonic() - started:.0f} s.")
    if kept:
        shutil.copytree(private_redis.folder(), kept)


def _slowest_command() -> str:
    entries = store.client().slowlog_get(SLOW_LOG_LENGTH)
    assert len(entries) < SLOW_LOG_LENGTH, "The slow log has dropped entries."
    if not entries:
        return f"under {SLOW_MICROSECONDS // 1000} ms"
    slowest = max(entries, key=lambda entry: entry["duration"])
    return f"{slowest['duration'] / 1000:.1f} ms"


def run(size: Size, only: str, kept: Path | None, texts: Path) -> None:
    _make_up_site(size, kept, texts)
    health.be_patient()
    words = only.lower().split(",")
    with servers.site() as site, servers.floor() as floor:
        redis = store.client()
        assert redis.config_get("appendfsync") == {"appendfsync": "always"}
        say(
            f"Redis {redis.info()['redis_version']} holds the site in {redis.info()['used_memory'] / 1e6:,.0f} MB."
        )
        say(search.wait_for_index(site))
        say(memory.wait_for_ready_threads())
        audience = Audience(size, read_texts(texts))
        redis.config_set("slowlog-log-slower-than", SLOW_MICROSECONDS)
        redis.config_set("slowlog-max-len", SLOW_LOG_LENGTH)
        redis.slowlog_reset()

        say(f"\n{rates.HEADER}\n{'|---' * (rates.HEADER.count('|') - 1)}|")
        for workload in WORKLOADS:
            if any(word in workload.name.lower() for word in words):
                say(rates.measure(workload, audience, site, floor))
        say(
            f"\n| Figure | Measured |\n|---|---|\n| Slowest Redis command under that load | {_slowest_command()} |"
        )
        redis.slowlog_reset()
        for figure in FIGURES:
            for line in (
                figure(audience, site) if any(word in figure.__name__ for word in words) else ()
            ):
                say(line)
        say(f"| Slowest Redis command during these | {_slowest_command()} |")
        if "federation" in words:  # it changes the site for good, so it is run by itself
            for line in fediverse.federation(audience, site):
                say(line)
        if any(word in "sections" for word in words):
            say(f"\n{rates.HEADER}\n{'|---' * (rates.HEADER.count('|') - 1)}|")
            for line in sections.sections(audience, site, floor):
                say(line)
    if size != SIZES["tiny"] and not only:
        say(memory.idle_site())
