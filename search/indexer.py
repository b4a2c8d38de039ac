"""Keeps this host's index up to date. One process at a time does so, under a lock."""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Iterable
from functools import cache

import tantivy

from yolonews.core import locks
from yolonews.core.store.outages import as_refusal

from . import index, source
from .index import CLOSED, FOLDERS, KINDS, SCHEMA, Damaged, State

LOCK = "search"
# Changes wait while a step scans, so it must take well under a second.
STEP_SIZE = 4000
PAUSE = 0.4
PAUSE_AFTER_FAILURE = 2
WRITER_MEMORY = 20_000_000
# Scans that clear erased words away take at most a tenth of the time.
REST_BETWEEN_SCANS = 10

logger = logging.getLogger(__name__)
_is_following = threading.Event()


def _new_index() -> State:
    shutil.rmtree(index.home(), ignore_errors=True)
    state = State(secrets.token_hex(4), index.current_format(), source.newest_cursor())
    index.home().mkdir(0o700, exist_ok=True)
    for kind in FOLDERS:
        (state.folder / kind).mkdir(parents=True)
        tantivy.Index(SCHEMA, str(state.folder / kind))
    _start_scan(state)
    return state


def _start_scan(state: State) -> None:
    """Reads everything again, newest first. What is already in the index can be found meanwhile."""
    # From at least 1, so that even an empty site's scan has a step in which to end.
    state.unscanned, state.scan_started = max(source.last_id(), 1), time.time()
    state.has_erased_words = False


class Indexer:
    def __init__(self) -> None:
        self.name = ""
        self.writers: dict[str, tantivy.IndexWriter] = {}
        self.touched: set[str] = set()

    def close(self) -> None:
        writers, self.writers, self.name = self.writers, {}, ""
        self.touched.clear()
        for writer in writers.values():
            writer.wait_merging_threads()

    def step(self) -> bool:
        """Does a bounded amount of work, and says whether more is waiting."""
        state = State.read()
        if state is None or (changes := source.changes_after(state.cursor, STEP_SIZE)) is None:
            self.writers.clear()
            state, changes = _new_index(), []
        with index.noticing_damage(state):
            if self.name != state.name:
                state.verify()
                self.name = state.name
                self.writers = {}
                self._open(state, FOLDERS if state.has_closed else KINDS)
            self._apply(state, changes)
            # Tantivy only marks a document as deleted. A scan leaves none of today's files.
            rested = time.time() > state.scan_started + REST_BETWEEN_SCANS * state.scan_seconds
            if state.has_erased_words and rested and not state.unscanned:
                _start_scan(state)
            if not (changes or state.unscanned):
                return False
            if state.unscanned:
                self._scan(state)
            while self.touched:
                self._commit(self.writers[self.touched.pop()])
            state.save()
        return bool(state.unscanned) or len(changes) == STEP_SIZE

    def _open(self, state: State, folders: Iterable[str]) -> None:
        self.writers |= {name: state.open(name).writer(WRITER_MEMORY, 1) for name in folders}

    def _add(self, state: State, found: source.Found) -> None:
        if found.document is None:
            return
        if found.is_closed and not state.has_closed:
            state.has_closed = True
            self._open(state, CLOSED.values())
        self.touched.add(folder := CLOSED[found.kind] if found.is_closed else found.kind)
        self.writers[folder].add_document(found.document)

    def _commit(self, writer: tantivy.IndexWriter) -> None:
        writer.commit()
        writer.garbage_collect_files()

    def _apply(self, state: State, changes: list[source.Change]) -> None:
        ids = {change.id for change in changes if change.id}
        for post_id in {change.id for change in changes if change.what == "thread"}:
            ids.update(source.comments_on(post_id))
        for found in source.documents(ids):
            for folder in self.writers.keys() & {found.kind, CLOSED[found.kind]}:
                self.touched.add(folder)
                self.writers[folder].delete_documents_by_term("id", found.id)
            self._add(state, found)
        for change in changes:
            state.cursor = change.cursor
            state.has_erased_words |= change.what == "erased"
            if change.what == "everything":
                _start_scan(state)

    def _scan(self, state: State) -> None:
        ids = range(max(state.unscanned - STEP_SIZE, 0) + 1, state.unscanned + 1)
        earlier = tantivy.Query.range_query(
            SCHEMA, "id", tantivy.FieldType.Integer, ids[0], ids[-1], use_inverted_index=True
        )
        self.touched.update(self.writers)
        for writer in self.writers.values():
            writer.delete_documents_by_query(earlier)
        for found in source.documents(ids):
            self._add(state, found)
        state.unscanned = ids[0] - 1
        if not state.unscanned:
            state.is_partial, state.scan_seconds = False, time.time() - state.scan_started


def _follow() -> None:
    with locks.wait_for(LOCK):
        indexer = Indexer()
        while True:
            try:
                if not indexer.step():
                    time.sleep(PAUSE)
            except Exception as error:
                if not as_refusal(error):
                    logger.exception("The search index can't be updated, and will be tried again.")
                indexer = Indexer()  # which drops what was not committed
                time.sleep(PAUSE_AFTER_FAILURE)


@cache
def follow_in_background() -> None:
    """Each web process calls this. One gets the lock, and another takes over if that one dies."""
    _is_following.set()
    threading.Thread(target=_follow, name="search", daemon=True).start()


def _has_work() -> bool:
    state = State.read()
    if state is None or state.unscanned or state.has_erased_words:
        return True
    return source.changes_after(state.cursor, 1) != []


def catch_up() -> None:
    """For commands and other programs, while no web process on this host does the work."""
    if _is_following.is_set() or not _has_work() or not (lock := locks.attempt(LOCK)):
        return
    with lock:
        try:
            _work_until_done()
        except Damaged:
            _work_until_done()


def _work_until_done() -> None:
    indexer = Indexer()
    try:
        while indexer.step():
            pass
    except Damaged:
        indexer.writers.clear()
        raise
    indexer.close()
