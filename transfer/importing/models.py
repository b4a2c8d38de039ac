from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar

from accounts.models import User
from posts.models import Post
from posts.sections.models import Section
from posts.uploads.models import Upload
from yolonews.core.caching import TOPICS
from yolonews.core.errors import Refusal
from yolonews.core.store import schema
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable
from yolonews.core.wording import refusal

from .. import records
from ..sources.entries import NOBODY
from ..sources.files import Row
from ..sources.rows import source_of_rows
from ..sources.source import Source
from . import keys
from .report import Remarks
from .staging import TYPES, Staged, Staging
from .steps import MAX_STORED_ENTRIES, Planner, Step

MAX_LINES_LISTED = 10_000


@dataclass(frozen=True)
class Import:
    """How the import of one source went, or would go. The counters are by type of record."""

    objects: ClassVar[ImportManager]

    added: Counter[str] = field(default_factory=Counter)
    # These two list only the first lines. `unchanged` and `left_out` count them all.
    already_there: list[int] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    unused_fields: set[str] = field(default_factory=set)
    changed: Counter[str] = field(default_factory=Counter)
    unchanged: Counter[str] = field(default_factory=Counter)
    deleted: Counter[str] = field(default_factory=Counter)
    # By a database's table, or by type; and for votes, tags and lists, by the name of each.
    offered: Counter[str] = field(default_factory=Counter)
    present: Counter[str] = field(default_factory=Counter)
    left_out: Remarks = field(default_factory=Remarks)
    remarks: Remarks = field(default_factory=Remarks)

    def leave_out(self, table: str, line: int, why: str) -> None:
        self.left_out.add(table, line, why)
        if len(self.problems) < MAX_LINES_LISTED:
            self.problems.append((line, why))


BEGIN = Script("transfer/importing/begin")
SECTION = Script("transfer/importing/section", changes=TOPICS)
MEMBER = Script("transfer/importing/member", changes=TOPICS)
ITEM = Script("transfer/importing/item", changes=TOPICS)
MESSAGE = Script("transfer/importing/message")
OTHER = Script("transfer/importing/other", changes=TOPICS)
WELCOME = Script("transfer/importing/welcome")
SCRIPTS = {
    **dict.fromkeys(TYPES, OTHER),
    **dict.fromkeys(("member", "relations", "lists"), MEMBER),
    **dict.fromkeys(("post", "answer", "comment", "merge"), ITEM),
    "section": SECTION,
    **dict.fromkeys(("conversation", "message"), MESSAGE),
}
# Not members: an older copy lacks the newest, and closing can't be undone.
DELETED_WHEN_ABSENT = ("tag", "post", "comment", "merge", "message", "banned_domain", "stored")
BATCH_SIZE = 1000

Progress = Callable[[Any, str], Iterable[Any]]


@dataclass(frozen=True)
class Counted:
    """So that a progress bar knows the length of what is streamed."""

    items: Iterable[Any]
    count: int

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __len__(self) -> int:
        return self.count


def _parts_of(step: Step) -> Counter[str]:
    """What the comparison counts besides the record itself."""
    if step.type == "lists":
        return Counter(name for name, *_entry in step.arguments["entries"])
    if step.type not in ("post", "comment"):
        return Counter()
    tags = step.arguments["fields"].get("tags", "").split()
    return Counter(votes=len(step.arguments["votes"]), taggings=len(tags))


class Run(Manager[Import]):
    """Each step is atomic and notes what it brought, so a run can be cut off anywhere, and repeated."""

    def __init__(self, source: Source, staging: Staging, attach: bool, dry: bool) -> None:
        self.source, self.staging, self.dry, self.outcome = source, staging, dry, Import()
        self.common = {
            "source": source.name,
            "attach": attach,
            "is_complete": source.is_complete,
            "stays_gone": source.stays_gone,
            "dry": dry,
            "part_size": MAX_STORED_ENTRIES,
        }
        self.has_unread_lines = self.keeps_ids = False

    def begin(self, dry: bool) -> bool:
        """Tells whether the source's ids are kept."""
        return bool(
            BEGIN(
                source=self.source.name,
                last_ids=self.source.last_ids,
                members_only=self.source.is_members_only,
                sign_up=self.source.sign_up,
                dry=dry,
            )
        )

    def read(self, progress: Progress) -> None:
        self.keeps_ids = self.begin(dry=True)
        planner = Planner(self.source, self.keeps_ids)
        for line, record, remark, table, is_only_remark in progress(self.source.found, "Reading"):
            if is_only_remark:
                self.outcome.remarks.add(table, line, remark)
                continue
            if record is None:
                self.has_unread_lines = True
                self.outcome.leave_out(table, line, remark)
                continue
            planner.remarks = [remark] if remark else []
            self.outcome.offered[table or records.type_of(record)] += 1
            try:
                for step in list(planner.steps(record)):
                    self.staging.add(step, line, table)
                    self.outcome.offered.update(_parts_of(step))
            except Unacceptable as problem:
                self.outcome.leave_out(table, line, str(problem))
                self.staging.note_failure(
                    planner.key(records.type_of(record), getattr(record, "id", ""))
                )
            for text in planner.remarks:
                self.outcome.remarks.add(table, line, text)
        if planner.needs_nobody:
            [step] = planner.steps(records.Member(NOBODY, NOBODY, locked=True))
            self.staging.add(step, -1, "")

    def _results(self, steps: Iterable[Staged], **more: bool) -> Iterator[tuple[Staged, Any]]:
        """All of one type."""
        for batch in batches(steps, BATCH_SIZE):
            calls = (
                {**s.arguments, **self.common, "type": s.type, "key": s.key, **more}
                for *_, s in batch
            )
            yield from zip(batch, SCRIPTS[batch[0].step.type].many(calls), strict=True)

    def refuse_another_site(self) -> None:
        """Before anything is written. Two sites' members share ids, but not the days they joined."""
        if not self.source.is_loose and self.redis.exists(keys.imported_items(self.source.name)):
            for _staged, result in self._results(self.staging.of_type("member"), dry=True):
                if isinstance(result, Refusal):
                    raise result

    def store(self, step_type: str) -> Iterator[None]:
        """Yields once for each step. One that came before what it belongs to is tried again."""
        for staged, result in self._results(self.staging.of_type(step_type)):
            self._note(staged, result, may_wait=True)
            yield
        before, may_wait = 0, True
        while may_wait:
            count, steps = self.staging.postponed()
            before, may_wait = count, count != before
            for staged, result in self._results(steps, is_last_try=not may_wait):
                self._note(staged, result, may_wait)

    def _would_be_orphan(self, step: Step) -> bool:
        is_coming = self.staging.has(step.needs) and not self.staging.has_failed(step.needs)
        return not (
            is_coming or self.redis.hexists(keys.imported_items(self.source.name), step.needs)
        )

    def _note(self, staged: Staged, result: Any, may_wait: bool) -> None:
        (_number, line, table, step), outcome = staged, self.outcome
        if self.dry and step.needs and self._would_be_orphan(step):
            result, may_wait = refusal("orphan", parent=step.needs), False
        if isinstance(result, Refusal):
            if result.code == "orphan" and may_wait and step.type in ("comment", "merge"):
                self.staging.postpone(staged)
            elif result.code in ("not_mergeable", "no_such_poll"):
                outcome.remarks.add(table, line, result.detail)
            else:
                self.staging.note_failure(step.key)
                outcome.leave_out(table, line, result.detail)
            return
        if step.type in ("member", "section") and (
            result["outcome"] == "added" or "renamed" in result
        ):
            given, fields = step.arguments["given_name"], step.arguments["fields"]
            name = fields.get("username") or fields["name"]
            if (name := result.get("renamed", name)) != given:
                why = "is taken" if "renamed" in result else "can't be used"
                text = f"The name {given!r} {why} here, and becomes {name!r}."
                outcome.remarks.add(table, max(line, 0), text, in_full=True)
        if "attached" in result:
            text = f"{step.arguments['given_name']!r} is taken for the member here, whose password and address stay."
            outcome.remarks.add(table, line, text, in_full=True)
        if (
            step.type == "member"
            and result["outcome"] == "added"
            and step.arguments["fields"]["role"] == "admin"
        ):
            outcome.remarks.add(
                table, line, f"{step.arguments['given_name']!r} comes as an admin.", in_full=True
            )
        if result.get("stray_file"):
            Upload(step.arguments["name"]).file.unlink(missing_ok=True)
        if result.get("unpinned"):
            outcome.remarks.add(
                table, line, "It is not pinned, since there is no room for more pins."
            )
        if result.get("kept"):
            kept = ", ".join(sorted(result["kept"]))
            outcome.remarks.add(
                table, line, f"Changed both here and there, and left as it is here: {kept}."
            )
        if result.get("close") and not self.dry:
            User.objects.close(User.objects.get(int(result["close"])))
        if step.type == "relations" or line < 0:
            return
        getattr(outcome, result["outcome"])[step.type] += 1
        outcome.present[table or step.type] += 1
        outcome.present.update(_parts_of(step) if self.dry else result.get("present", {}))
        is_item = step.type in ("post", "comment", "answer")
        if (
            is_item
            and result["outcome"] == "unchanged"
            and len(outcome.already_there) < MAX_LINES_LISTED
        ):
            outcome.already_there.append(line)

    def delete_absent(self) -> None:
        """What an earlier run brought, and the source no longer has."""
        for key, _entry in self.redis.hscan_iter(keys.imported_items(self.source.name), count=1000):
            step_type, _space, name = key.partition(" ")
            if step_type == "member" and not self.staging.has(key):
                self.outcome.remarks.add(
                    "", 0, f"Member {name} is no longer in the source, and stays here."
                )
            if (
                step_type not in DELETED_WHEN_ABSENT
                or (step_type == "stored" and not self.keeps_ids)
                or self.staging.has(key)
                or self.staging.has_failed(key)
            ):
                continue
            result = SCRIPTS[step_type](
                **self.common, type=step_type, key=key, name=name, absent=True
            )
            if result["outcome"] == "changed":
                self.outcome.deleted[step_type] += 1


class ImportManager(Manager[Import]):
    def bring_in(
        self,
        source: Source,
        *,
        attach: bool = False,
        dry_run: bool = False,
        progress: Progress = lambda items, _: items,
    ) -> Import:
        """`attach` takes a member here for the source's member of the same name."""
        staging = Staging()
        run = Run(source, staging, attach, dry_run)
        with closing(staging.database):
            run.read(
                progress
            )  # all of it first, so that a file which can't be read changes nothing
            steps = Counted(chain.from_iterable(map(run.store, TYPES)), staging.finish())
            run.refuse_another_site()
            run.begin(dry_run)
            # A line that couldn't be read may be the very record that seems absent.
            if source.is_complete and not run.has_unread_lines:
                run.delete_absent()
            for _step in progress(steps, "Checking" if dry_run else "Importing"):
                pass
        if not dry_run:
            if run.keeps_ids:
                schema.migrate_imported(source.stored_format)
            Section.objects.settle()
            Post.objects.rerank()
        if source.sign_up != "open":
            run.outcome.remarks.add(
                "", 0, "Not everyone could join the source, so check who can join this site."
            )
        if source.is_members_only:
            run.outcome.remarks.add(
                "", 0, "The source is for members only, so this whole site is too."
            )
        run.outcome.problems.sort()
        return run.outcome

    def run(
        self,
        rows: Iterable[Row],
        *,
        source: str = "default",
        attach: bool = False,
        date_order: str | None = None,
        progress: Progress = lambda items, _: items,
        dry_run: bool = False,
    ) -> Import:
        """For Hacker News's items and lists of stories."""
        unused: set[str] = set()
        loose = source_of_rows(source, rows, date_order, unused)
        outcome = self.bring_in(loose, attach=attach, dry_run=dry_run, progress=progress)
        outcome.unused_fields.update(unused)
        return outcome

    def welcome(self, dry_run: bool = False) -> int:
        """Queues a mail to each member who has moved in and has had none. Gives their number."""
        ids = batches(range(1, User.objects.count() + 1), 200)
        return sum(WELCOME(ids=batch, dry=dry_run) for batch in ids)


Import.objects = ImportManager()
