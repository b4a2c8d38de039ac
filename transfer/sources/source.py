"""What a reader of any format hands to the import."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..records import Record

AUDIENCES = ("public", "members", "private", "left out")


class Found(NamedTuple):
    line: int  # or a row's id
    record: Record | None
    remark: str = ""  # without a record, why not; with one, what had to be changed
    table: str = ""  # of a database
    is_only_remark: bool = False  # there is no record, and nothing to mend


class Table(NamedTuple):
    """A line of the comparison at the end."""

    name: str
    rows: int
    counted_as: str = ""  # its count in `Import.present`; none if it isn't brought in
    remark: str = ""


@dataclass
class Source:
    name: str
    found: Iterable[Found]
    is_complete: bool = False
    last_ids: dict[str, int] = field(default_factory=dict)
    # Hacker News's items and lists of stories: one range of ids for all, and names that mention nobody here.
    is_loose: bool = False
    tables: list[Table] = field(default_factory=list)
    stored_format: int = 0  # of an export
    is_members_only: bool = False
    sign_up: str = "open"
    stays_gone: bool = False  # an older copy brings back nothing that a newer one showed as gone
    has_gaps: bool = False  # a comment whose parent is missing goes under its post
    # By `posts`, `comments` or `messages`, and by who will see them. It is filled as the source is read.
    audiences: Counter[tuple[str, str]] = field(default_factory=Counter)
