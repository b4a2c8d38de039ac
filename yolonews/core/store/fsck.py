"""Checks counters and indexes against the records.

Each subject is checked, and mended, in one atomic step, so this is safe on a live site.
A feature registers its own checks, which are built on `core/lua/includes/fsck.lua`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from .. import store
from ..caching import TOPICS
from ..discovery import feature_modules
from .keyspace import Key, identify
from .lua import source_of
from .scripts import Script

OUTDATE_CACHES = Script("core/outdate_caches", changes=TOPICS)

BATCH_SIZE = 100
MAX_REPAIR_PASSES = 5
DEFINITION = re.compile(r"^function (?:Fsck\.)?(records|members)\.(\w+)\(", re.MULTILINE)
STAGES = ("first", "", "last")

Subject = tuple[str, ...]
Preparer = Callable[[list[Subject]], list[Subject]]

_stages = {"core/fsck": ""}
_preparers: dict[tuple[str, str], Preparer] = {}


@dataclass(frozen=True)
class Problem:
    key: str
    text: str
    mendable: bool = False

    def __str__(self) -> str:
        return f"{self.key}: {self.text}"


@dataclass(frozen=True)
class Check:
    script: Script
    group: str
    name: str
    mends_last: bool
    mends_first: bool = False

    @property
    def stage(self) -> str:
        return "first" if self.mends_first else "last" if self.mends_last else ""

    def run(self, subjects: list[Subject], repair: bool) -> list[Problem]:
        if prepare := _preparers.get((self.script.name, self.name)):
            subjects = prepare(subjects)
        found = self.script(group=self.group, name=self.name, subjects=subjects, repair=repair)
        if repair and found:
            OUTDATE_CACHES()
        return [Problem(**problem) for problem in found]


def prepares(script: str, key_name: str) -> Callable[[Preparer], Preparer]:
    """Lets a `checks` module add what only Python can work out to a check's subjects."""

    def register(preparer: Preparer) -> Preparer:
        _preparers[script, key_name] = preparer
        return preparer

    return register


def register(script: str, stage: str = "") -> None:
    """Declares a script of checks. Repairs go by `stage`: "first", the usual ones, then "last"."""
    assert stage in STAGES
    _stages[script] = stage


@cache
def _checks_by_key() -> dict[str, list[Check]]:
    feature_modules("models")
    feature_modules("checks")
    checks = defaultdict(list)
    for script, stage in sorted(_stages.items()):
        for group, name in DEFINITION.findall(source_of(script)):
            checks[name].append(
                Check(Script(script), group, name, stage == "last", stage == "first")
            )
    return checks


def _entries(stored_key: str, key: Key) -> Iterator[Subject]:
    redis = store.client()
    if key.type == "hash":
        yield from redis.hscan_iter(stored_key, count=BATCH_SIZE)
    elif key.type == "sorted set":
        yield from redis.zscan_iter(stored_key, count=BATCH_SIZE, score_cast_func=str)
    elif key.type == "set":
        yield from ((member, "") for member in redis.sscan_iter(stored_key, count=BATCH_SIZE))
    else:
        yield from ((member, "") for member in redis.lrange(stored_key, 0, -1))


def _one_pass(repair: bool, stage: str = "") -> Iterator[Problem]:
    waiting: dict[Check, list[Subject]] = defaultdict(list)
    for stored_key in store.client().scan_iter(count=1000):
        if not (identified := identify(stored_key)):
            continue
        declaration, parts = identified
        for check in _checks_by_key().get(declaration.name, ()):
            if repair and check.stage != stage:
                continue
            entries = [()] if check.group == "records" else _entries(stored_key, declaration.key)
            for entry in entries:
                waiting[check].append((*entry, *parts))
                if len(waiting[check]) == BATCH_SIZE:
                    yield from check.run(waiting.pop(check), repair)
    for check, subjects in waiting.items():
        yield from check.run(subjects, repair)


def check() -> list[Problem]:
    return list(dict.fromkeys(_one_pass(repair=False)))


def repair() -> tuple[list[Problem], list[Problem]]:
    """Gives what was repaired, and what is left. It repeats, as repairing an index can upset a counter."""
    mended: list[Problem] = []
    left: list[Problem] = []
    for stage in STAGES:
        for _ in range(MAX_REPAIR_PASSES):
            found = list(dict.fromkeys(_one_pass(repair=True, stage=stage)))
            if not any(problem.mendable for problem in found):
                break
            mended += (problem for problem in found if problem.mendable)
        left += (
            Problem(p.key, f"{p.text}, and mending that doesn't last") if p.mendable else p
            for p in found
        )
    return list(dict.fromkeys(mended)), left
