from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.core.management import CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from moderation.erasure.models import Erasure
from moderation.stats.models import Statistics
from transfer.exporting.reading import is_own_export
from transfer.importing.models import Import
from transfer.sources import community, kinds, lobsters, lobsters_database, reddit
from transfer.sources.files import read_rows
from transfer.sources.source import AUDIENCES, Source, Table
from transfer.sources.values import DATE_ORDERS
from yolonews.operations import backups

from ..base import SiteCommand, counted

NOUNS = {
    "member": "member", "post": "post", "comment": "comment", "answer": "answer", "tag": "tag",
    "merge": "merge", "message": "private message", "log": "log line", "banned_domain": "banned domain",
    "upload": "upload", "attachment": "attachment", "section": "section",
}  # fmt: skip
ITEMS = ("post", "comment", "answer")


def with_bar(items: Iterable[Any], what: str) -> Iterable[Any]:
    return track(items, f"{what:<10}", console=Console(stderr=True), update_period=0.5)


def listed(counts: Counter[str], types: Iterable[str]) -> str:
    return ", ".join(counted(counts[each], NOUNS[each]) for each in types if counts[each])


class Command(SiteCommand):
    help = (
        "Brings in a community from Lobsters, Discourse, Lemmy or Reddit, an export, Hacker News's or Algolia's JSON, "
        "or a list of stories. It can be run again."
    )
    makes_site = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file, a folder of Reddit's, or a mysql:// address")
        parser.add_argument("--pictures", type=Path, help="Lemmy's folder of pictures")
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
        parser.add_argument(
            "--attach",
            action="store_true",
            help="members here are the source's members of the same name",
        )
        parser.add_argument(
            "--source", default="", help="keeps one site's ids and authors apart from another's"
        )
        parser.add_argument(
            "--members-only", action="store_true", help="close the site to visitors first"
        )
        parser.add_argument("--encoding", default="utf-8")
        parser.add_argument(
            "--date-order", choices=DATE_ORDERS, help="how to read a date such as 01/02/2024"
        )

    def handle(
        self,
        *,
        file: str,
        dry_run: bool = False,
        attach: bool,
        source: str,
        encoding: str,
        date_order: str | None,
        pictures: Path | None = None,
        members_only: bool = False,
        **_: Any,
    ) -> None:
        options: dict[str, Any] = {"attach": attach, "dry_run": dry_run, "progress": with_bar}
        if pictures and not pictures.is_dir():
            raise CommandError(f"{pictures} is no folder.")
        if whole := self.whole_community(str(file), source, encoding, pictures, dry_run):
            if members_only:
                whole.is_members_only = True
                whole.sign_up = "invitation" if whole.sign_up == "open" else whole.sign_up
            outcome = Import.objects.bring_in(whole, **options)
        elif members_only:
            raise CommandError(
                "--members-only is for a whole community. Close the site in its settings."
            )
        else:
            rows = read_rows(Path(file), encoding)
            outcome = Import.objects.run(
                rows, source=source or "default", date_order=date_order, **options
            )
        if not dry_run:
            Erasure.objects.keep_list_on_disk(after_import=True)
            Statistics.objects.roll_up()
        for line in outcome.left_out.lines():
            self.stderr.write(line)
        for line in outcome.remarks.lines():
            self.say(line)
        if whole:
            self.compare(whole, outcome, dry_run)
        if whole and whole.audiences:
            self.count_audiences(whole)
        self.sum_up(outcome, list(NOUNS) if whole else ITEMS, dry_run)

    def whole_community(
        self, location: str, name: str, encoding: str, pictures: Path | None, dry_run: bool
    ) -> Source | None:
        if lobsters_database.is_database(location):
            return lobsters.source_of(location, name)
        if found := kinds.source_at(path := Path(location), name, encoding, pictures, dry_run):
            return found
        if not (header := community.header_of(path, encoding)):
            return (
                reddit.source_of(path, name, encoding)
                if reddit.is_reddits(path, encoding)
                else None
            )
        if is_own_export(header) and not name:
            raise CommandError("This site made that export, and would get everything twice.")
        if is_zipfile(path) and not dry_run:
            backups.restore_uploads(path)
        return community.source_of(path, header, encoding, name)

    def compare(self, source: Source, outcome: Import, dry_run: bool) -> None:
        tables = source.tables or [Table(name, n, name) for name, n in outcome.offered.items() if n]
        self.say(f"{'':<22}{'Source':>10}{'To come' if dry_run else 'Here':>10}")
        for name, rows, counted_as, remark in tables:
            here = outcome.present[counted_as] if counted_as else None
            shown = "-" if here is None else f"{here:,}"
            self.say(f"{name:<22}{rows:>10,}{shown:>10}  {remark if here != rows else ''}".rstrip())

    def count_audiences(self, source: Source) -> None:
        self.say(
            f"\n{'Who sees them':<22}" + "".join(f"{each.capitalize():>10}" for each in AUDIENCES)
        )
        for noun in ("posts", "comments", "messages"):
            if source.is_members_only:
                source.audiences[noun, "members"] += source.audiences.pop((noun, "public"), 0)
            self.say(
                f"{noun:<22}"
                + "".join(f"{source.audiences[noun, each]:>10,}" for each in AUDIENCES)
            )

    def sum_up(self, outcome: Import, types: Iterable[str], dry_run: bool) -> None:
        if outcome.unused_fields:
            self.say(f"Not used: {', '.join(sorted(outcome.unused_fields))}.")
        add, update, delete = (
            ("Would add", "would update", "would delete")
            if dry_run
            else ("Added", "updated", "deleted")
        )
        parts = [f"{add} {listed(outcome.added, types) or 'nothing'}"]
        for verb, counts in ((update, outcome.changed), (delete, outcome.deleted)):
            parts += [f"{verb} {found}"] if (found := listed(counts, types)) else []
        if outcome.changed["lists"]:
            parts.append(f"{update} the lists of {counted(outcome.changed['lists'], 'member')}")
        self.say(
            f"{'; '.join(parts)}; {sum(outcome.unchanged[each] for each in types):,} already there."
        )
        if outcome.left_out:
            rows = counted(len(outcome.left_out), "row")
            raise CommandError(
                f"{'Would leave' if dry_run else 'Left'} out {rows}. Mend those and import the file again."
            )
