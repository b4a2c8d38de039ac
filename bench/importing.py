"""Times the import of a made-up Lobsters database, and of a made-up Discourse backup."""

import gzip
import os
import sqlite3
import subprocess
import tarfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random

from transfer.sources.lobsters_database import COLUMNS
from yolonews.core import clock
from yolonews.demo.words import TOPICS, Words
from yolonews.operations import private_redis, processes

from .sizes import Size

VOTES_FOR_EACH_COMMENT = 10 / 3
SHARE_OF_VOTES_ON_STORIES = 0.35
YEARS = 6
ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t"})
HASH = "$2a$12$" + "a" * 53


def _make_up(path: Path, size: Size) -> None:
    words = Words(random := Random(1))
    start = clock.now() - YEARS * 365 * clock.DAY

    def time_of(story: int, later: int = 0) -> str:
        seconds = start + (story - 1) / size.posts * (YEARS * 365 - 2) * clock.DAY + later
        return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"

    def member() -> int:
        return 1 + int(size.users * random.random() ** 2)

    with closing(sqlite3.connect(path)) as database, database:
        for table, columns in COLUMNS.items():
            database.execute(
                f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {', '.join(columns.split()[1:])})"
            )

        def insert(table: str, **row: object) -> None:
            places = ", ".join("?" * len(row))
            database.execute(
                f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", [*row.values()]
            )

        for name in words.usernames(size.users):
            insert(
                "users",
                username=name,
                email=f"{name}@example.org",
                password_digest=HASH,
                created_at=time_of(1),
                karma=9,
            )
        for tag in TOPICS:
            insert("tags", tag=tag, active=1)
        for story in range(1, size.posts + 1):
            title, tags = words.headline(is_link=True)
            insert(
                "stories",
                short_id=f"{story:06x}",
                user_id=member(),
                title=title,
                url=words.url(story),
                created_at=time_of(story),
                score=9,
            )
            for tag in tags:
                insert("taggings", story_id=story, tag_id=list(TOPICS).index(tag) + 1)
        stories = sorted(random.choices(range(1, size.posts + 1), k=size.comments))
        for number, story in enumerate(stories, 1):
            is_reply = number > 1 and stories[number - 2] == story and random.random() < 0.6
            insert(
                "comments", short_id=f"{number:06x}", story_id=story, parent_comment_id=number - 1 if is_reply else None,
                user_id=member(), comment=words.text(), created_at=time_of(story, number % 9000), score=3,
            )  # fmt: skip
        for _vote in range(round(size.comments * VOTES_FOR_EACH_COMMENT)):
            comment = (
                None
                if random.random() < SHARE_OF_VOTES_ON_STORIES
                else random.randint(1, size.comments)
            )
            story = stories[comment - 1] if comment else random.randint(1, size.posts)
            insert(
                "votes",
                user_id=random.randint(1, size.users),
                story_id=story,
                comment_id=comment,
                vote=1,
                updated_at=time_of(story, 9000),
            )


def _timed_import(path: Path) -> str:
    started = time.monotonic()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([*processes.command("import"), path], stdout=quiet, stderr=quiet)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert not status, "The import failed."
    return f"{time.monotonic() - started:.0f} s, {usage.ru_maxrss / 1000:.0f} MB"


def _make_up_backup(path: Path, size: Size) -> None:
    """A tenth of the replies quote, and one category in ten is private. It has no pictures."""
    words = Words(random := Random(1))
    start = clock.now() - YEARS * 365 * clock.DAY

    def time_of(topic: int, later: int = 0) -> str:
        seconds = start + (topic - 1) / size.posts * (YEARS * 365 - 2) * clock.DAY + later
        return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"

    def member() -> int:
        return 1 + int(size.users * random.random() ** 2)

    def posts() -> Iterator[tuple[object, ...]]:
        replies, ids = Counter(random.choices(range(1, size.posts + 1), k=size.comments)), count(1)
        for topic in range(1, size.posts + 1):
            for number in range(1, replies[topic] + 2):
                quote = f'[quote="someone, post:1, topic:{topic}"]\n{words.text()}\n[/quote]\n'
                raw = quote * (random.random() < 0.1) + words.text() + " :slight_smile:"
                parent = number - 1 if number > 2 and random.random() < 0.4 else None
                yield (
                    next(ids),
                    topic,
                    member(),
                    number,
                    parent,
                    1,
                    raw,
                    "f",
                    None,
                    time_of(topic, number),
                )

    everything = size.posts + size.comments
    tables: dict[str, Iterable[tuple[object, ...]]] = {
        "site_settings (name, value)": [],
        "users (id, username, email, active, created_at)": (
            (id_, name, f"{name}@example.org", "t", time_of(1))
            for id_, name in enumerate(words.usernames(size.users), 1)
        ),
        "categories (id, name, slug, read_restricted)": (
            (n, f"Part {n}", f"part-{n}", "ft"[n == 10]) for n in range(1, 11)
        ),
        "topics (id, title, category_id, archetype, visible, deleted_at, created_at)": (
            (n, words.headline(is_link=False)[0], n % 10 + 1, "regular", "t", None, time_of(n))
            for n in range(1, size.posts + 1)
        ),
        "posts (id, topic_id, user_id, post_number, reply_to_post_number, "
        "post_type, raw, hidden, deleted_at, created_at)": posts(),
        "post_actions (post_id, user_id, post_action_type_id, created_at)": (
            (random.randint(1, everything), random.randint(1, size.users), 2, time_of(size.posts))
            for _ in range(everything)
        ),
    }
    with gzip.open("dump.sql.gz", "wt", 1) as dump:
        dump.write("-- PostgreSQL database dump\n")
        for table, rows in tables.items():
            dump.write(f"COPY public.{table} FROM stdin;\n")
            for row in rows:
                cells = (r"\N" if cell is None else str(cell).translate(ESCAPES) for cell in row)
                dump.write("\t".join(cells) + "\n")
            dump.write("\\.\n")
        dump.write("-- PostgreSQL database dump complete\n")
    with tarfile.open(path, "w:gz") as archive:
        archive.add("dump.sql.gz")


def measure(program: str, size: Size) -> str:
    """Redis is started here, so that its memory doesn't count as the command's."""
    {"lobsters": _make_up, "discourse": _make_up_backup}[program](path := Path(program), size)
    with private_redis.in_use():
        first, second = _timed_import(path), _timed_import(path)
        subprocess.run(processes.command("fsck"), check=True, stdout=subprocess.DEVNULL)
    return (
        f"Importing from {program.title()}: {first}. Again, unchanged: {second}. `fsck` is clean."
    )
