"""The index's files in the data folder: Tantivy indexes for posts and for comments."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from importlib.metadata import version
from math import log2
from os import SEEK_END
from pathlib import Path

import orjson
import tantivy
from django.conf import settings

from yolonews.core import clock
from yolonews.core.caching import Cache

# Goes up with each change to the fields or their terms. An index of another format is built anew.
FORMAT = 3
LIBRARIES = f"{version('tantivy')} {version('pystemmer')}"
LIFTS_ALL_UP_TO = 500_000
KINDS = ("posts", "comments")
# What is not public has indexes of its own, so that it weighs on no public result, spelling or likeness.
CLOSED = {kind: f"closed-{kind}" for kind in KINDS}
FOLDERS = (*KINDS, *CLOSED.values())


class Damaged(Exception):
    pass


def _schema() -> tantivy.Schema:
    """No text is stored: what is shown comes from Redis."""
    builder = tantivy.SchemaBuilder()
    for name in ("title", "text", "labels", "path"):
        builder.add_text_field(name, tokenizer_name="whitespace")
    for name in (
        "unstemmed",
        "stemmer",
        "exact",
        "link",
        "tag",
        "by",
        "domain",
        "language",
        "thread",
        "section",
    ):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="basic")
    builder.add_integer_field("id", indexed=True, fast=True)
    builder.add_integer_field("score", fast=True)
    builder.add_float_field("time", fast=True)
    builder.add_float_field("lift", fast=True)
    return builder.build()


SCHEMA = _schema()


def home() -> Path:
    return Path(settings.DATA_DIR, "search")


def current_format() -> str:
    return f"{FORMAT} {LIBRARIES} {settings.LANGUAGE} {settings.SEARCH_LANGUAGE}"


def _is_whole(path: Path) -> bool:
    """A file ends with a footer in JSON, four bytes with its length, and four more."""
    with path.open("rb") as file:
        file.seek(-8, SEEK_END)
        length = int.from_bytes(file.read(4), "little")
        left = file.seek(-8 - length, SEEK_END)
        footer, checksum = orjson.loads(file.read(length)), 0
        file.seek(0)
        while piece := file.read(min(left, 2**20)):
            checksum, left = zlib.crc32(piece, checksum), left - len(piece)
    return bool(checksum == footer.get("crc"))


@dataclass
class State:
    """Saved after each commit. Work that a crash has cut off is done again, which is safe."""

    name: str  # of the folder; each new index has its own
    format: str
    cursor: str  # the last change that is in the index
    unscanned: int = 0  # ids up to this one are yet to be read
    is_partial: bool = True  # until the first scan ends
    has_closed: bool = False  # until then, those indexes aren't opened
    has_erased_words: bool = False
    scan_started: float = 0
    scan_seconds: float = 0

    @classmethod
    def read(cls) -> "State | None":
        """None if there is no index that can be used."""
        with suppress(OSError, ValueError, TypeError):
            state = cls(**orjson.loads((home() / "state.json").read_bytes()))
            if state.format == current_format() and not (state.folder / "damaged").exists():
                return state
        return None

    def save(self) -> None:
        (draft := home() / "state.new").write_bytes(orjson.dumps(asdict(self)))
        draft.replace(home() / "state.json")

    @property
    def folder(self) -> Path:
        return home() / self.name

    def verify(self) -> None:
        """Tantivy writes a checksum into each file, and reads on whatever it says."""
        for kind in FOLDERS:
            for segment in orjson.loads((self.folder / kind / "meta.json").read_bytes())[
                "segments"
            ]:
                for file in (self.folder / kind).glob(
                    f"{segment['segment_id'].replace('-', '')}.*"
                ):
                    if not _is_whole(file):
                        raise ValueError(f"{file} doesn't match its checksum.")

    def open(self, kind: str) -> tantivy.Index:
        index = tantivy.Index.open(str(self.folder / kind))
        index.config_reader("manual")
        return index


@contextmanager
def noticing_damage(state: State) -> Iterator[None]:
    """Around calls into Tantivy. The mark that it leaves has the indexer start again."""
    try:
        yield
    except BaseException as error:
        # A panic in Rust arrives as a `BaseException` whose class can't be imported.
        if not isinstance(error, ValueError | OSError) and "Panic" not in type(error).__name__:
            raise
        with suppress(OSError):
            (state.folder / "damaged").touch()
        raise Damaged(str(error)) from error


class Reader:
    """One kind's index as it was at one commit."""

    def __init__(self, kind: str, state: State, index: tantivy.Index) -> None:
        index.reload()
        self.kind = kind
        self.state, self.index, self.searcher = state, index, index.searcher()
        self.stemmers = [name for name, _count in self.searcher.terms_with_prefix("stemmer", "")]

    def hits(
        self, query: tantivy.Query, count: int, offset: int = 0, **order: str
    ) -> list[tuple[float, int]]:
        """Each one's sort value and id."""
        with noticing_damage(self.state):
            hits = self.searcher.search(query, count, False, offset=offset, **order).hits  # type: ignore[arg-type]
            ids = self.searcher.fast_field_values("id", [address for _value, address in hits])
        return [(value, int(id_ or 0)) for (value, _address), id_ in zip(hits, ids, strict=True)]

    def lifted_hits(self, query: tantivy.Query, count: int, offset: int) -> list[tuple[float, int]]:
        """By relevance, with the lift for score."""
        if self.searcher.num_docs <= LIFTS_ALL_UP_TO:
            return self.hits(query, count, offset, weight_by_field="lift")
        # Without the lift, Tantivy skips what can't be among the best. Only those then get it.
        with noticing_damage(self.state):
            hits = self.searcher.search(query, count, False, offset=offset).hits
            addresses = [address for _score, address in hits]
            ids, lifts = (
                self.searcher.fast_field_values(name, addresses) for name in ("id", "lift")
            )
        return [
            (score * log2(2 + (lift or 0)), int(id_ or 0))
            for (score, _address), id_, lift in zip(hits, ids, lifts, strict=True)
        ]

    def frequency(self, field: str, term: str) -> int:
        with noticing_damage(self.state):
            return self.searcher.doc_freq(field, term)


_readers: dict[str, Reader] = {}
_checked: Cache[bool] = Cache(megabytes=1)


def reader(kind: str) -> Reader:
    if (state := State.read()) is None:
        _readers.clear()
        raise Damaged("There is no index.")
    last = _readers.get(kind)
    if last is None or last.state != state:
        with noticing_damage(state):
            is_open = last and last.state.name == state.name
            last = _readers[kind] = Reader(
                kind, state, last.index if last and is_open else state.open(kind)
            )
    return last


def recent_reader(kind: str) -> Reader:
    """It may lag by a second. Reading the state each time would add 4% to every cold thread."""
    if _checked.get(kind, second := clock.now() // 1) and (last := _readers.get(kind)):
        return last
    _checked.put(kind, True, 0, second)
    return reader(kind)


def is_complete() -> bool:
    return (state := State.read()) is not None and not state.is_partial
