"""Scheduled jobs. Features declare them in their `tasks` modules, and beat runs them."""

from collections.abc import Callable
from dataclasses import dataclass

from .. import clock, keys, store
from ..discovery import feature_modules

# Daily jobs are offered this often, so that a day missed while the site was down is caught up.
DAILY_CHECK_INTERVAL = 60

Work = Callable[[], object]


@dataclass(frozen=True)
class Job:
    name: str
    work: Work
    interval: int
    daily: bool

    def run(self) -> None:
        started = clock.now()
        self.work()
        record = store.client().pipeline().hset(keys.job_runs(), self.name, started)
        record.hincrby(keys.job_counts(), self.name).execute()

    def run_if_due(self) -> None:
        if self.daily:
            last_run = store.client().hget(keys.job_runs(), self.name)
            if last_run is None:  # a new site has no day to catch up on
                store.client().hsetnx(keys.job_runs(), self.name, clock.now())
                return
            if clock.day_number(float(last_run)) >= clock.day_number(clock.now()):
                return
        self.run()


_jobs: dict[str, Job] = {}


def job(
    name: str, *, every: int = DAILY_CHECK_INTERVAL, daily: bool = False
) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        _jobs[name] = Job(name, work, every, daily)
        return work

    return register


def all_jobs() -> dict[str, Job]:
    feature_modules("tasks")
    return _jobs
