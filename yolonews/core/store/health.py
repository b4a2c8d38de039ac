"""How Redis and the work that goes through it are doing."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from itertools import chain, pairwise
from statistics import median
from typing import Any

from django.conf import settings
from redis.exceptions import RedisError, ResponseError

from .. import clock, keys, store
from ..background import queues
from ..background.jobs import all_jobs
from . import disk
from .outages import best_effort

PATIENCE = 1.5
HISTORY_DAYS = 30
CELERY_QUEUE = "celery"


@dataclass(frozen=True)
class JobRun:
    name: str
    runs: int
    last_run: float | None

    @property
    def last_run_at(self) -> datetime | None:
        return clock.as_datetime(self.last_run) if self.last_run else None


@dataclass(frozen=True)
class Finding:
    name: str
    verdict: str  # fine, advice or fault
    text: str
    time: float = 0

    @property
    def checked_at(self) -> datetime:
        return clock.as_datetime(self.time)


@dataclass(frozen=True)
class Health:
    memory: int | None  # None where INFO is forbidden
    memory_limit: int
    queue_depth: int | None  # None while the broker can't be reached
    waiting_events: int
    event_lag: float
    failed_events: int
    jobs: list[JobRun]
    last_backup: float | None
    warnings: list[str]
    disk_free: int | None = None  # None with a remote Redis
    waiting_mails: int = 0
    waiting_images: int = 0
    waiting_hooks: int = 0
    mail_error: str = ""
    findings: Sequence[Finding] = ()
    daily_growth: float | None = None  # in bytes; None until there are two days to go by

    @property
    def days_until_full(self) -> int | None:
        if not (self.memory and self.memory_limit and self.daily_growth and self.daily_growth > 0):
            return None
        return int(max(self.memory_limit - self.memory, 0) / self.daily_growth)

    @property
    def last_backup_at(self) -> datetime | None:
        return clock.as_datetime(self.last_backup) if self.last_backup else None


def connection_problem(url: str = "") -> str | None:
    try:
        with store.connect(url or settings.REDIS_URL, PATIENCE) as redis:
            redis.exists("anything")  # unlike PING, it works on a Redis that can't write
    except RedisError as error:
        return str(error)
    return None


def is_answering() -> bool:
    """For a request, which must not queue up behind a Redis that is frozen."""
    try:
        store.execute("EXISTS", "anything")
    except RedisError:
        return False
    return True


def be_patient() -> None:
    """Raises Redis's timeout, for commands and workers: no reader is waiting on them."""
    settings.REDIS_TIMEOUT = 60
    store.client.cache_clear()


def info() -> dict[str, Any]:
    """Providers often forbid CONFIG, and an ACL without `@dangerous` forbids INFO too."""
    try:
        return dict(store.client().info())
    except ResponseError:
        return {}


def configure(options: dict[str, object]) -> bool:
    """Changes settings of a running Redis. False if it can't be reached."""
    try:
        store.client().execute_command("CONFIG", "SET", *chain(*options.items()))
    except RedisError:
        return False
    return True


def warnings() -> list[str]:
    return _warnings_about(info())


def _warnings_about(facts: dict[str, Any]) -> list[str]:
    if not facts:
        return ["Redis forbids INFO, so check yourself that it has room and doesn't evict."]
    if settings.PRIVATE_REDIS and (warning := disk.measure().warning):
        return [warning]
    found = []
    if facts.get("maxmemory_policy", "noeviction") != "noeviction":
        found.append(
            f"Redis evicts ({facts['maxmemory_policy']}), and would drop data. Set maxmemory-policy to noeviction."
        )
    if not facts.get("aof_enabled", 1) and settings.REDIS_DURABILITY == "checked":
        found.append(
            "Redis doesn't persist each write, so a restart loses data. Set appendonly to yes."
        )
    if facts.get("aof_last_write_status", "ok") != "ok":
        found.append("Redis can't write its log, so it refuses writes. Is its disk full?")
    if 0 < facts.get("maxmemory", 0) <= facts.get("used_memory", 0):
        found.append("Redis has reached its memory limit, so it refuses most writes.")
    return found


def _proxy_warnings() -> list[str]:
    if not (address := store.client().get(keys.untrusted_proxy())):
        return []
    return [
        f"{address} forwards requests, and is not trusted. If it is your proxy, add it to "
        "YOLONEWS_TRUSTED_PROXIES: until then, all its readers share one throttle."
    ]


def note_memory() -> None:
    today, redis = clock.day_number(clock.now()), store.client()
    if used := info().get("used_memory"):
        redis.hset(keys.memory_history(), today, used)
    if old := [
        day for day in redis.hkeys(keys.memory_history()) if int(day) <= today - HISTORY_DAYS
    ]:
        redis.hdel(keys.memory_history(), *old)


def _daily_growth() -> float | None:
    """The median of the days' changes, so that one import doesn't pass for a trend."""
    days = sorted(
        (int(d), int(n)) for d, n in store.client().hgetall(keys.memory_history()).items()
    )
    changes = [
        (then - before) / (day - earlier) for (earlier, before), (day, then) in pairwise(days)
    ]
    return median(changes) if changes else None


def _findings() -> list[Finding]:
    return [Finding(**each) for each in json.loads(store.client().get(keys.findings()) or "[]")]


def keep_findings(findings: list[Finding]) -> None:
    """The last trial of a backup stands until the next."""
    new = [replace(each, time=clock.now()) for each in findings]
    if all(each.name != "restore" for each in new):
        new += [each for each in _findings() if each.name == "restore"]
    with best_effort():
        store.client().set(keys.findings(), json.dumps(list(map(asdict, new))))


def _queue_depth() -> int | None:
    try:
        with store.connect(settings.BROKER_URL, PATIENCE) as broker:
            return int(broker.llen(CELERY_QUEUE))
    except RedisError:
        return None


def read() -> Health:
    facts, pipeline = info(), store.client().pipeline(transaction=False)
    pipeline.xlen(keys.events()).xrange(keys.events(), count=1).xlen(keys.failed_events())
    pipeline.hgetall(keys.job_runs()).hgetall(keys.job_counts())
    for queue in (queues.mail, queues.images, queues.digests, queues.hooks):
        pipeline.zcard(queue.key)
    waiting, oldest, failed, last_runs, runs, mails, images, digests, hooks, mail_error = (
        pipeline.get(keys.mail_error()).execute()
    )
    room = disk.measure() if settings.PRIVATE_REDIS else None
    times = {name: float(time) for name, time in last_runs.items()}
    return Health(
        memory=facts.get("used_memory"),
        # A low disk has the private Redis act as if its memory were full.
        memory_limit=settings.REDIS_MEMORY_LIMIT
        if room and room.is_low
        else facts.get("maxmemory", 0),
        queue_depth=_queue_depth(),
        waiting_events=waiting,
        event_lag=max(clock.now() - int(oldest[0][0].partition("-")[0]) / 1000, 0) if oldest else 0,
        failed_events=failed,
        jobs=[JobRun(name, int(runs.get(name, 0)), times.get(name)) for name in sorted(all_jobs())],
        last_backup=times.get("backup"),
        warnings=_warnings_about(facts) + _proxy_warnings(),
        disk_free=room.free if room else None,
        waiting_mails=mails + digests,
        waiting_hooks=hooks,
        mail_error=mail_error or "",
        waiting_images=images,
        findings=_findings(),
        daily_growth=_daily_growth(),
    )
