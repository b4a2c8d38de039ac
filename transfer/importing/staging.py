"""Holds a source's steps on disk, so that any size fits in memory, and they can come in any order."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from ..scratch import scratch_database
from .steps import Step

# In the order in which they are stored.
TYPES = (
    "member", "relations", "tag", "section", "post", "answer", "comment", "merge", "lists",
    "conversation", "message", "log", "banned_domain", "upload", "attachment", "redirect", "stored",
)  # fmt: skip


class Staged(NamedTuple):
    number: int
    line: int
    table: str
    step: Step


class Staging:
    def __init__(self) -> None:
        self.database = scratch_database()
        self.database.executescript("""
            CREATE TABLE steps (rank, key, position, needs, line, source_table, arguments);
            CREATE UNIQUE INDEX one_for_each_member ON steps (key) WHERE rank = 0;
            CREATE TABLE waiting (number INTEGER PRIMARY KEY);
            CREATE TABLE failed (key PRIMARY KEY);
        """)

    def add(self, step: Step, line: int, table: str) -> None:
        """A list of stories names an author many times. Their account dates from the first."""
        row = (TYPES.index(step.type), step.key, step.order, step.needs, line, table)
        self.database.execute(
            """INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) WHERE rank = 0
            DO UPDATE SET position = excluded.position, arguments = excluded.arguments
            WHERE excluded.position < position""",
            (*row, orjson.dumps(step.arguments)),
        )

    def finish(self) -> int:
        """Gives the number of steps."""
        self.database.executescript("""
            CREATE INDEX by_key ON steps (key);
            CREATE INDEX in_order ON steps (rank, position);
        """)
        return int(self.database.execute("SELECT count(*) FROM steps").fetchone()[0])

    def _select(self, condition: str, *values: object) -> Iterator[Staged]:
        query = f"SELECT rowid, * FROM steps WHERE {condition} ORDER BY rank, position, rowid"
        for number, rank, key, order, needs, line, table, arguments in self.database.execute(
            query, values
        ):
            yield Staged(
                number, line, table, Step(TYPES[rank], key, order, orjson.loads(arguments), needs)
            )

    def of_type(self, step_type: str) -> Iterator[Staged]:
        return self._select("rank = ?", TYPES.index(step_type))

    def postpone(self, staged: Staged) -> None:
        self.database.execute("INSERT INTO waiting VALUES (?)", (staged.number,))

    def postponed(self) -> tuple[int, Iterator[Staged]]:
        """Their number, and they themselves. Each must be postponed anew to come again."""
        self.database.executescript("""
            DROP TABLE IF EXISTS retried; ALTER TABLE waiting RENAME TO retried;
            CREATE TABLE waiting (number INTEGER PRIMARY KEY);
        """)
        count = self.database.execute("SELECT count(*) FROM retried").fetchone()[0]
        return count, self._select("rowid IN retried") if count else iter(())

    def note_failure(self, key: str) -> None:
        self.database.execute("INSERT OR IGNORE INTO failed VALUES (?)", (key,))

    def has(self, key: str) -> bool:
        return bool(self.database.execute("SELECT 1 FROM steps WHERE key = ?", (key,)).fetchone())

    def has_failed(self, key: str) -> bool:
        return bool(self.database.execute("SELECT 1 FROM failed WHERE key = ?", (key,)).fetchone())
