"""A small made-up Lobsters site, in SQLite or in a real MariaDB."""

import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache

import bcrypt
import pymysql

from .people import PASSWORD
from .sites import eventually, free_port

LONG_PASSWORD = "é" * 50
TOTP_SECRET = "jbswy3dpehpk3pxp"
ERIKS_SETTINGS = f"""--- !ruby/hash:ActiveSupport::HashWithIndifferentAccess
email_replies: true
email_messages: false
prefers_color_scheme: dark
totp_secret: {TOTP_SECRET}
github_username:
"""
START = datetime.now(UTC).replace(tzinfo=None, microsecond=0) - timedelta(days=10)


def at(hours):
    return str(START + timedelta(hours=hours))


@cache
def _hash(password):
    return bcrypt.hashpw(password.encode()[:72], bcrypt.gensalt(4, b"2a")).decode()


def user(number, name, password=PASSWORD, **more):
    return {
        "id": number, "username": name, "email": f"{name}@example.org", "password_digest": _hash(password),
        "created_at": at(number - 9000), "karma": 10 * number, "rss_token": f"token{number}", **more,
    }  # fmt: skip


def story(number, user_id, title, **more):
    return {
        "id": number, "short_id": f"sto00{number}", "user_id": user_id, "title": title, "created_at": at(number),
        "url": f"https://example.org/{number}", "description": "", "score": 1, "is_deleted": 0, **more,
    }  # fmt: skip


def comment(number, user_id, text, story_id=1, **more):
    return {
        "id": number, "short_id": f"com00{number}", "user_id": user_id, "story_id": story_id, "comment": text,
        "created_at": at(20 + number), "score": 1, **more,
    }  # fmt: skip


def vote(user_id, story_id, comment_id=None, value=1):
    return {
        "user_id": user_id,
        "story_id": story_id,
        "comment_id": comment_id,
        "vote": value,
        "updated_at": at(40),
    }


def message(author, recipient, subject, body, **more):
    return {
        "author_user_id": author,
        "recipient_user_id": recipient,
        "subject": subject,
        "body": body,
        "created_at": at(50),
        **more,
    }


def community():
    """Its tables, by name. A row without an id gets one."""
    return {
        "users": [
            user(1, "root", is_admin=1),
            user(2, "x", LONG_PASSWORD, invited_by_user_id=1, about="Friend of ~Erik."),
            user(3, "Erik", is_moderator=1, invited_by_user_id=1, settings=ERIKS_SETTINGS),
            user(4, "spammer", banned_at=at(1), deleted_at=at(1), banned_reason="Spam"),
            user(5, "leaver", deleted_at=at(1)),
            user(6, "lurker", settings='{"email_mentions":true,"totp_secret":null}'),
        ],
        "usernames": [{"user_id": 3, "username": "eric"}, {"user_id": 3, "username": "Erik"}],
        "categories": [{"id": 1, "category": "nature"}],
        "tags": [
            {"id": 1, "tag": "sea", "description": "Salt water", "category_id": 1, "active": 1, "hotness_mod": 0},
            {"id": 2, "tag": "rant", "privileged": 1, "is_media": 1, "active": 0, "hotness_mod": -0.25,
             "permit_by_new_users": 0},
        ],
        "stories": [
            story(1, 2, "Tides 🌊", score=7, description="Ask ~eric or @lurker, not ~~this~~."),
            story(2, 5, "A rant", url=""),
            story(3, 2, "Regretted", is_deleted=1, is_moderated=1),
            story(4, 4, "Buy now", is_deleted=1, is_moderated=1),
            story(5, 6, "Tides again", merged_story_id=1, score=2),
        ],
        "taggings": [{"story_id": 1, "tag_id": 1}, {"story_id": 2, "tag_id": 2}],
        "comments": [
            comment(1, 3, "High water.", score=2),
            comment(2, 2, "Oops.", parent_comment_id=1, is_deleted=1),
            comment(3, 5, "word " * 6000 + "end", parent_comment_id=2),
            comment(4, 4, "Rude.", is_deleted=1, is_moderated=1),
            comment(5, 1, "On the duplicate.", story_id=5),
        ],
        "votes": [
            vote(2, 1), vote(6, 1), vote(6, 1), vote(3, 1, value=-1), vote(5, 2), vote(6, 5), vote(1, 5),
            vote(3, 1, 1), vote(6, 1, 1),
        ],
        "saved_stories": [{"user_id": 6, "story_id": 2, "created_at": at(30)}],
        "hidden_stories": [{"user_id": 1, "story_id": 1}],
        "tag_filters": [{"user_id": 2, "tag_id": 2}],
        "messages": [
            message(2, 6, "Tea", "At five?", deleted_by_author=1),
            message(6, 2, "Re: Tea", "At six."),
            message(2, 6, "Secret", "Gone for one.", deleted_by_recipient=1),
        ],
        "mod_mails": [{"id": 1, "subject": "Your tone", "created_at": at(60)}],
        "mod_mail_recipients": [{"mod_mail_id": 1, "user_id": 2}],
        "mod_mail_messages": [{"mod_mail_id": 1, "user_id": 3, "message": "Be kind.", "created_at": at(60)}],
        "mod_notes": [{"moderator_user_id": 3, "user_id": 2, "note": "Warned.", "created_at": at(61)}],
        "moderations": [
            {"moderator_user_id": 3, "story_id": 3, "action": 'changed title from "A" to "B"', "created_at": at(5)},
            {"moderator_user_id": 3, "story_id": 4, "action": "deleted story", "reason": "Advert", "created_at": at(6)},
            {"moderator_user_id": 1, "user_id": 4, "action": "Banned", "reason": "Spam", "created_at": at(7)},
        ],
        "domains": [{"domain": "spam.example", "banned_at": at(1), "banned_reason": "Spam"}, {"domain": "example.org"}],
        "hats": [{"user_id": 1, "hat": "Sysop"}],
    }  # fmt: skip


def as_in_2018(tables):
    """With the columns of that year, and without the later tables."""
    for row in tables["stories"] + tables["comments"]:
        row |= {"upvotes": row.pop("score") + 1, "downvotes": 1}
    for row in tables["stories"]:
        row["is_expired"] = row.pop("is_deleted")
    for row in tables["tags"]:
        row["inactive"] = 1 - row.pop("active")
    for row in tables["votes"]:
        del row["updated_at"]
    later = (
        "usernames",
        "categories",
        "domains",
        "mod_mails",
        "mod_mail_recipients",
        "mod_mail_messages",
        "mod_notes",
    )
    return {name: rows for name, rows in tables.items() if name not in later}


def _column_type(name, values):
    if name.endswith("_at"):
        return "DATETIME(6)"
    kinds = {type(value) for value in values}
    return "FLOAT" if float in kinds else "MEDIUMTEXT" if str in kinds else "BIGINT"


def fill(cursor, tables, mark):
    for table, rows in tables.items():
        rows = [{"id": number, **row} for number, row in enumerate(rows, 1)]
        columns = list(dict.fromkeys(["id", *(name for row in rows for name in row)]))
        types = [
            f"`{name}` {_column_type(name, [row.get(name) for row in rows])}" for name in columns
        ]
        cursor.execute(f"CREATE TABLE {table} ({', '.join(types)})")
        insert = f"INSERT INTO {table} VALUES ({', '.join([mark] * len(columns))})"
        cursor.executemany(insert, [[row.get(name) for name in columns] for row in rows])


def write_sqlite(path, tables):
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        fill(database, tables, "?")
    return path


@contextmanager
def mariadb(folder, tables):
    """Gives the address of an account that can only read."""
    port, socket, data = free_port(), folder / "socket", folder / "data"
    data.mkdir()
    common = [
        "--no-defaults",
        f"--datadir={data}",
        "--innodb-buffer-pool-size=16M",
        "--innodb-log-file-size=8M",
    ]
    install = [
        shutil.which("mariadb-install-db"),
        *common,
        "--auth-root-authentication-method=normal",
        "--skip-test-db",
    ]
    subprocess.run(install, check=True, capture_output=True)
    command = [
        "mariadbd",
        *common,
        "--user=root",
        f"--socket={socket}",
        f"--port={port}",
        "--bind-address=127.0.0.1",
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            eventually(socket.exists)
            with pymysql.connect(
                unix_socket=str(socket), user="root", autocommit=True
            ) as connection:
                cursor = connection.cursor()
                cursor.execute("CREATE DATABASE lobsters CHARACTER SET utf8mb4")
                cursor.execute(
                    "GRANT SELECT ON lobsters.* TO reader@'127.0.0.1' IDENTIFIED BY 'p@ss/é'"
                )
                connection.select_db("lobsters")
                fill(cursor, tables, "%s")
            yield f"mysql://reader:p%40ss%2F%C3%A9@127.0.0.1:{port}/lobsters"
        finally:
            server.kill()
