"""Copies what is needed of a Lobsters database, of any year, into a scratch one.

The source is read once, in one read-only transaction, and need have no index.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from yolonews.core.errors import Refusal

from ..scratch import scratch_database

SQLITE_MARK = b"SQLite format 3\x00"
SCHEMES = ("mysql", "mysql2", "mariadb", "trilogy")
REQUIRED = {"users": "username", "stories": "short_id", "comments": "story_id"}
# A table or column that the source lacks is empty in the copy.
COLUMNS = {
    "users": "id username email password_digest created_at is_admin is_moderator about invited_by_user_id "
    "rss_token mailing_list_mode karma banned_at banned_reason deleted_at disabled_invite_at settings",
    "usernames": "id user_id username",
    "categories": "id category",
    "tags": "id tag description privileged is_media active inactive hotness_mod permit_by_new_users category_id",
    "stories": "id short_id created_at last_edited_at user_id url title description score upvotes downvotes "
    "is_deleted is_expired is_moderated merged_story_id user_is_author",
    "taggings": "id story_id tag_id",
    "comments": "id short_id created_at last_edited_at story_id parent_comment_id user_id comment score "
    "upvotes downvotes is_deleted is_moderated",
    "votes": "id user_id story_id comment_id vote updated_at",
    "saved_stories": "id user_id story_id created_at",
    "hidden_stories": "id user_id story_id",
    "tag_filters": "id user_id tag_id",
    "messages": "id created_at author_user_id recipient_user_id subject body deleted_by_author deleted_by_recipient",
    "mod_mails": "id subject created_at",
    "mod_mail_recipients": "id mod_mail_id user_id",
    "mod_mail_messages": "id mod_mail_id user_id message created_at",
    "mod_notes": "id moderator_user_id user_id note created_at",
    "moderations": "id created_at moderator_user_id story_id comment_id user_id tag_id domain_id category_id "
    "origin_id action reason",
    "origins": "id identifier",
    "domains": "id domain banned_at banned_reason",
}
INDEXES = (
    "usernames (user_id)", "taggings (story_id)", "votes (comment_id, story_id)", "saved_stories (user_id)",
    "hidden_stories (user_id)", "tag_filters (user_id)", "mod_mail_recipients (mod_mail_id)",
    "mod_mail_messages (mod_mail_id)", "moderations (story_id)",
)  # fmt: skip


def is_database(location: str) -> bool:
    if location.partition("://")[0] in SCHEMES:
        return True
    try:
        with Path(location).open("rb") as file:
            return file.read(len(SQLITE_MARK)) == SQLITE_MARK
    except OSError:
        return False


@contextmanager
def _sqlite(path: Path) -> Iterator[tuple[Any, list[str]]]:
    try:
        with closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30)
        ) as source:
            source.text_factory = lambda text: text.decode(errors="replace")
            cursor = source.execute("BEGIN")
            cursor.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'"
            )
            yield cursor, [name for (name,) in cursor.fetchall()]
    except sqlite3.DatabaseError as error:
        raise Refusal(f"Can't read {path}: {error}.") from None


@contextmanager
def _mysql(address: str) -> Iterator[tuple[Any, list[str]]]:
    import pymysql  # here, since only this needs it
    from pymysql.constants import FIELD_TYPE

    try:
        url = urlsplit(address)
        options, port = dict(parse_qsl(url.query)), url.port
    except ValueError:
        raise Refusal(
            "The address should look like mysql://user:password@host:3306/database. Percent-encode the password."
        ) from None
    whole_numbers = (
        FIELD_TYPE.TINY,
        FIELD_TYPE.SHORT,
        FIELD_TYPE.INT24,
        FIELD_TYPE.LONG,
        FIELD_TYPE.LONGLONG,
    )
    try:
        with pymysql.connect(
            host=url.hostname or "localhost",
            port=port or 3306,
            unix_socket=options.get("unix_socket") or options.get("socket"),
            user=unquote(url.username or ""),
            password=unquote(url.password or "").encode(),
            database=unquote(url.path[1:]) or None,
            charset="utf8mb4",
            conv=pymysql.converters.encoders
            | dict.fromkeys(whole_numbers, int),  # the rest stays text
            cursorclass=pymysql.cursors.SSCursor,
        ) as source:
            cursor = source.cursor()
            cursor.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            cursor.execute("START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT")
            cursor.execute("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'")
            yield cursor, [name for name, _type in cursor.fetchall()]
    except pymysql.MySQLError as error:
        raise Refusal(f"Can't read the database: {error.args[-1]}.") from None


def _columns_of(cursor: Any, table: str) -> set[str]:
    cursor.execute(f"SELECT * FROM `{table}` LIMIT 0")
    names = {column[0] for column in cursor.description}
    cursor.fetchall()
    return names


def copy_of(location: str) -> tuple[sqlite3.Connection, dict[str, int]]:
    """The copy, and the number of rows in each of the source's tables."""
    copy, counts = scratch_database(), {}
    with _mysql(location) if "://" in location else _sqlite(Path(location)) as (cursor, tables):
        for table, column in REQUIRED.items():
            if table not in tables or column not in _columns_of(cursor, table):
                raise Refusal(
                    f"That is not a Lobsters database: it has no `{table}` with a `{column}`."
                )
        for table in tables:
            cursor.execute(f"SELECT count(*) FROM `{table.replace('`', '``')}`")
            [(counts[table],)] = cursor.fetchall()
        for table, wanted in COLUMNS.items():
            copy.execute(
                f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {', '.join(wanted.split()[1:])})"
            )
            if table in tables and (
                names := sorted(_columns_of(cursor, table) & set(wanted.split()))
            ):
                cursor.execute(f"SELECT {', '.join(f'`{name}`' for name in names)} FROM `{table}`")
                places = ", ".join("?" * len(names))
                copy.executemany(
                    f"INSERT INTO {table} ({', '.join(names)}) VALUES ({places})", cursor
                )
    for number, index in enumerate(INDEXES):
        copy.execute(f"CREATE INDEX index_{number} ON {index}")
    copy.row_factory = sqlite3.Row
    return copy, counts
