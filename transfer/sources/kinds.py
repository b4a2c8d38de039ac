"""Tells a whole community's file by its content."""

import re
from pathlib import Path

from yolonews.core.errors import Refusal

from . import files, reddit
from .discourse import backup, forum
from .lemmy import instance, tables
from .postgres import Dump
from .source import Source

TAR_MARK = slice(257, 262)
# By how it starts: what it is, and what to do.
UNKNOWN = {
    rb"PGDMP": "a dump in PostgreSQL's custom format. Turn it into a plain one with `pg_restore -f dump.sql`",
    rb"(/\*.*\n)?-- (MySQL|MariaDB) dump": (
        "a MySQL dump. If it is Lobsters', load it into MariaDB, and give its mysql:// address"
    ),
    rb"REDIS\d{4}": "a Redis snapshot. Load a backup with `restore`",
    rb"7z\xbc\xaf|Rar!": "a 7z or RAR archive. Unpack it",
    rb"\s*<(\?xml|!DOCTYPE|!doctype|html)": "XML or HTML, which no source here has. Convert it to the community format",
    rb"%PDF": "a PDF, which can't be imported",
}


def _from_dump(dump: Dump, name: str, pictures: Path | None, is_rehearsal: bool) -> Source:
    if "local_site" in dump.present or "local_user" in dump.present:
        return instance.source_of(dump, name, pictures, is_rehearsal)
    if "topics" in dump.present and "posts" in dump.present:
        return forum.source_of(dump, name, is_rehearsal)
    raise Refusal("This is a PostgreSQL dump, but it has the data of neither Discourse nor Lemmy.")


def source_at(
    path: Path, name: str, encoding: str, pictures: Path | None, is_rehearsal: bool
) -> Source | None:
    """None for the formats that have no mark of their own."""
    if path.is_dir():
        return reddit.source_of(path, name, encoding)
    with files.refusing_damage(path), files.unpacked(path) as stream:
        start = stream.read(4096)
    for mark, what in UNKNOWN.items():
        if re.match(mark, start):
            raise Refusal(f"{path} is {what}.")
    is_archive = start[TAR_MARK] == b"ustar"
    if not (
        is_archive
        or re.search(rb"(?m)^-- PostgreSQL database (cluster )?dump", start.replace(b"\0", b""))
    ):
        return None
    backup.add_file_table(dump := Dump(backup.TABLES, tables.TABLES))
    if is_archive:
        backup.read_archive(path, dump)
    else:
        with files.reading(path, encoding) as text:
            dump.load(files.lines_of(text))
    return _from_dump(dump, name, pictures, is_rehearsal)
