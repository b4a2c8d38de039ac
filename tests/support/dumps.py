"""Writes tables as `pg_dump` does."""

import gzip
import io
import tarfile
from datetime import datetime


def _cell(value):
    if value is None:
        return r"\N"
    if isinstance(value, bool):
        return "ft"[value]
    text = value.isoformat(" ") if isinstance(value, datetime) else str(value)
    return text.replace("\\", "\\\\").replace("\n", r"\n").replace("\t", r"\t").replace("\r", r"\r")


def as_dump(tables):
    """A table has the columns of all its rows. A table may also be the names of its columns."""
    lines = ["--", "-- PostgreSQL database dump", "--", "", "SET client_encoding = 'UTF8';"]
    for name, rows in tables.items():
        columns = (
            rows.split()
            if isinstance(rows, str)
            else list(dict.fromkeys(key for row in rows for key in row))
        )
        quoted = ", ".join(f'"{column}"' if column == "primary" else column for column in columns)
        lines.append(f"COPY public.{name} ({quoted}) FROM stdin;")
        lines += [
            "\t".join(_cell(row.get(column)) for column in columns)
            for row in rows
            if not isinstance(rows, str)
        ]
        lines += ["\\.", ""]
    return "\n".join([*lines, "--", "-- PostgreSQL database dump complete", "--", ""]).encode()


def as_backup(tables, files=()):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, content in {"dump.sql.gz": gzip.compress(as_dump(tables)), **dict(files)}.items():
            (entry := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()
