"""Turns a Lobsters database into the community format's records."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import groupby
from math import log10
from typing import Any

import yaml
from msgspec.structs import replace

from yolonews.core.store.manager import digest

from .. import records
from ..records import Record
from .lobsters_database import copy_of
from .source import Found, Source, Table

Row = sqlite3.Row

# Each with its count in `Import.present`, and why that may be lower.
BROUGHT = {
    "users": ("users", ""),
    "stories": ("stories", ""),
    "comments": ("comments", ""),
    "votes": ("votes", "one on one's own comment is only in its score; a repeated one counts once"),
    "tags": ("tags", ""),
    "taggings": ("taggings", "a repeated one counts once"),
    "saved_stories": ("saved_posts", "an account that was closed here keeps none"),
    "hidden_stories": ("hidden_posts", "an account that was closed here keeps none"),
    "tag_filters": ("mutes", "an account that was closed here keeps none"),
    "messages": ("messages", "those that both sides deleted stay away"),
    "mod_mails": ("mod_mails", "one for each recipient"),
    "mod_mail_messages": ("mod_mail_messages", "one for each recipient"),
    "mod_notes": ("mod_notes", ""),
    "moderations": ("moderations", ""),
    "domains": ("domains", "only the banned ones are needed"),
}
NOT_BROUGHT = {
    "on the tags": "categories",
    "as former names": "usernames",
    "as the conversations' members": "mod_mail_recipients",
    "worked out again here": "comment_stats keystores links mod_activities story_texts",
    "Rails' own": "ar_internal_metadata schema_migrations sqlite_sequence",
    "not brought: hats don't exist here": "hats hat_requests",
    "not brought: open ones must be made again": "invitations invitation_requests suggested_taggings suggested_titles",
    "not brought: everything starts as read": "notifications read_ribbons",
    "not brought: only whole domains can be banned": "origins",
    "not brought": "mastodon_apps mod_mail_references",
}
REPLY_PREFIX = re.compile(r"^(re:\s*)+", re.IGNORECASE)
# Hotness counts in powers of ten, and a tag's weight here in powers of two.
HOTNESS_OF_A_STEP = log10(2)
NO_WAY_BACK = "@lobsters.example"  # the address that it gives those who must ask a moderator first
LOST_PREFERENCES = ("homepage", "github_username", "mastodon_username", "pushover_user_key")


def _is_true(value: Any) -> bool:
    return str(value).lower() in ("1", "t", "true")


def _time(value: Any) -> float | None:
    """Rails stores times in UTC. MariaDB may have zeroes for none."""
    if not value or str(value).startswith("0000"):
        return None
    if isinstance(value, int | float):
        return value
    moment = datetime.fromisoformat(value.removesuffix(" UTC"))
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _text(value: Any) -> str:
    return (
        value.decode(errors="replace")
        if isinstance(value, bytes)
        else ""
        if value is None
        else str(value)
    )


def _settings(stored: Any) -> dict[str, Any] | None:
    """They are YAML or JSON. This loader takes Ruby's tags for plain text, and builds no objects."""
    with suppress(yaml.YAMLError):
        found = yaml.load(_text(stored).strip() or "{}", yaml.BaseLoader) or {}
        if isinstance(found, dict):
            return {
                str(name).lstrip(":"): value
                for name, value in found.items()
                if isinstance(value, str) and value not in ("", "null", "~")
            }
    return None


class Lobsters:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.rows = database.execute
        self.remark = ""

    def _column(self, query: str, *values: Any) -> list[Any]:
        return [row[0] for row in self.rows(query, values)]

    def _value(self, table: str, column: str, row_id: int | None) -> Any:
        return next(iter(self._column(f"SELECT {column} FROM {table} WHERE id = ?", row_id)), None)

    def _member(self, user_id: int | None) -> int | None:
        """None where the row is gone, so that what they wrote still comes."""
        return self._value("users", "id", user_id)  # type: ignore[no-any-return]

    def user(self, row: Row) -> Iterator[Record]:
        preferences, password = _settings(row["settings"]), _text(row["password_digest"])
        if preferences is None:
            self.remark = "Their settings can't be read. As those may hold a second factor, they must reset their password."
            preferences, password = {}, ""
        elif lost := [name for name in LOST_PREFERENCES if name in preferences] + [
            name for name in ("mailing_list_mode",) if row[name]
        ]:
            self.remark = f"There is no place here for their {', '.join(lost)}."
        # Lobsters marks a banned account as deleted too.
        is_banned = bool(_time(row["banned_at"]))
        has_left = bool(_time(row["deleted_at"])) and not is_banned
        role = (
            "admin"
            if _is_true(row["is_admin"])
            else "moderator"
            if _is_true(row["is_moderator"])
            else "member"
        )
        topics = [
            t
            for t in ("replies", "mentions", "messages")
            if _is_true(preferences.get(f"email_{t}"))
        ]
        theme = preferences.get("prefers_color_scheme")
        member = records.Member(
            row["id"],
            _text(row["username"]),
            _time(row["created_at"]),
            email=_text(row["email"]),
            password=password,
            totp_secret=preferences.get("totp_secret", ""),
            about=_text(row["about"]),
            karma=int(row["karma"] or 0),
            role="member" if is_banned else role,  # type: ignore[arg-type]
            invited_by=row["invited_by_user_id"],
            may_invite=not _time(row["disabled_invite_at"]),
            ban=records.Ban(_text(row["banned_reason"])) if is_banned else None,
            former_names=list(
                map(
                    _text,
                    self._column(
                        "SELECT username FROM usernames WHERE user_id = ? ORDER BY id", row["id"]
                    ),
                )
            ),
            mail=[*topics, "moderation"],  # type: ignore[list-item]
            feed_token=digest(_text(row["rss_token"])) if row["rss_token"] else "",
            extra={"theme": theme} if theme in ("light", "dark") else {},
        )
        if has_left:
            # As there, their name stays on what they wrote, and only a reset brings them back.
            is_staff = member.role != "member"
            self.remark = "They had left, so their role is not brought." if is_staff else ""
            email = "" if member.email.endswith(NO_WAY_BACK) or password == "*" else member.email
            member = replace(
                member, email=email, password="", role="member", mail=[], feed_token=""
            )
        yield member
        yield self._lists(row["id"])

    def _lists(self, user_id: int) -> records.Lists:
        saved = self.rows(
            "SELECT story_id, created_at FROM saved_stories WHERE user_id = ?", [user_id]
        )
        filtered = "SELECT tag FROM tag_filters JOIN tags ON tags.id = tag_id WHERE user_id = ?"
        return records.Lists(
            user_id,
            saved_posts=[(story, time) if (time := _time(at)) else story for story, at in saved],
            hidden_posts=self._column(
                "SELECT story_id FROM hidden_stories WHERE user_id = ? ORDER BY id", user_id
            ),
            mutes=[f"tag:{tag}" for tag in self._column(filtered, user_id)],
        )

    def tag(self, row: Row) -> Iterator[Record]:
        hotness = float(row["hotness_mod"] or 0)
        yield records.Tag(
            _text(row["tag"]),
            _text(row["description"]),
            _text(self._value("categories", "category", row["category_id"])),
            rank_weight=max(-5, min(round(hotness / HOTNESS_OF_A_STEP), 5)),
            staff_only=_is_true(row["privileged"]),
            not_for_newcomers=row["permit_by_new_users"] is not None
            and not _is_true(row["permit_by_new_users"]),
            retired=_is_true(row["inactive"])
            if row["active"] is None
            else not _is_true(row["active"]),
            is_media=_is_true(row["is_media"]),
            hotness_mod=hotness,
        )

    def _item(self, row: Row, voted_on: str) -> dict[str, Any]:
        votes = self.rows(
            f"SELECT user_id, vote, updated_at FROM votes WHERE {voted_on} AND vote != 0 ORDER BY id",
            [row["id"]],
        )
        time, edited = _time(row["created_at"]), _time(row["last_edited_at"])
        return {
            "id": row["id"],
            "short_id": _text(row["short_id"]),
            "author": self._member(row["user_id"]),
            "time": time,
            "edited": edited if edited and time and edited > time + 1 else None,
            "score": _score(row),
            "votes": [
                records.Vote(user, 1 if int(vote) > 0 else -1, _time(at))
                for user, vote, at in votes
            ],
        }

    def _is_gone(self, story_id: int | None, follows_merge: bool = True) -> bool:
        """Whether Lobsters hides it, and its whole thread. It does so for a banned member's with a negative score."""
        if not (row := self.rows("SELECT * FROM stories WHERE id = ?", [story_id]).fetchone()):
            return False
        is_shunned = _score(row) < 0 and _time(self._value("users", "banned_at", row["user_id"]))
        return bool(
            _is_deleted(row)
            or is_shunned
            or (follows_merge and self._is_gone(row["merged_story_id"], False))
        )

    def story(self, row: Row) -> Iterator[Record]:
        item = self._item(row, "comment_id IS NULL AND story_id = ?")
        is_deleted = _is_deleted(row)
        # Any moderator's edit sets `is_moderated`, so the log must say who deleted it.
        actions = self._column(
            "SELECT action FROM moderations WHERE story_id = ? AND comment_id IS NULL", row["id"]
        )
        by_staff = _is_true(row["is_moderated"]) and (not actions or any(map(_is_removal, actions)))
        tags = (
            "SELECT tag FROM taggings JOIN tags ON tags.id = tag_id WHERE story_id = ? ORDER BY tag"
        )
        yield records.Post(
            **item,
            title=_text(row["title"]),
            url=_text(row["url"]),
            text=_text(row["description"]),
            tags=list(map(_text, self._column(tags, row["id"]))),
            deleted=is_deleted and not by_staff,
            removed=by_staff if is_deleted else self._is_gone(row["id"]),
            comments_hidden=self._is_gone(row["id"]),
            extra={"byAuthor": "1"} if _is_true(row["user_is_author"]) else {},
        )
        if self._is_gone(row["merged_story_id"]):
            self.remark = "The story that it was merged into is gone, so it comes as removed."
        elif self._value("stories", "id", row["merged_story_id"]):
            yield records.Merge(row["id"], row["merged_story_id"])

    def comment(self, row: Row) -> Iterator[Record]:
        parent, is_removed = row["parent_comment_id"], _is_true(row["is_moderated"])
        if parent and not self._value("comments", "id", parent):
            parent, self.remark = (
                None,
                "The comment that it answers is missing, so it stands under the story.",
            )
        yield records.Comment(
            **self._item(row, "comment_id = ?"),
            post=row["story_id"],
            parent=parent,
            text=_text(row["comment"]),
            deleted=_is_true(row["is_deleted"]) and not is_removed,
            removed=is_removed,
        )

    def messages(self) -> Iterator[Found]:
        """Lobsters has single messages. Those between two members with one subject are a conversation."""
        found = self.rows("""
            SELECT *, min(coalesce(author_user_id, 0), recipient_user_id) || ' ' ||
                max(coalesce(author_user_id, 0), recipient_user_id) || ' ' || topic(subject) AS talk
            FROM messages ORDER BY talk, id""")
        for talk, rows in groupby(found, lambda row: row["talk"]):
            kept = [(row, sides) for row in rows if len(sides := self._deleted_by(row)) < 2]
            if not kept:
                continue
            first, talk_id = kept[0][0], digest(talk or "")[:16]
            members = list(
                filter(
                    None, map(self._member, (first["author_user_id"], first["recipient_user_id"]))
                )
            )
            everywhere = set.intersection(*(set(sides) for _row, sides in kept))
            conversation = records.Conversation(
                talk_id,
                [*members] or [0],
                _topic(first["subject"]),
                _time(first["created_at"]),
                True,
                next(iter(everywhere), None),
                with_staff=first["author_user_id"] is None,
            )
            yield Found(first["id"], conversation, table="conversations")
            for row, sides in kept:
                author = self._member(row["author_user_id"])
                message = records.Message(
                    row["id"], talk_id, author, _time(row["created_at"]), _text(row["body"]),
                    as_staff=row["author_user_id"] is None, hidden_from=next(iter(sides), None),
                )  # fmt: skip
                yield Found(row["id"], message, table="messages")

    def _deleted_by(self, row: Row) -> list[int]:
        by_author = _is_true(row["deleted_by_author"]) or not row["author_user_id"]
        by_recipient = _is_true(row["deleted_by_recipient"])
        return [row["author_user_id"]] * by_author + [row["recipient_user_id"]] * by_recipient

    def mod_mails(self) -> Iterator[Found]:
        """Here a conversation with staff has one member, so each recipient gets their own."""
        for mail in self.rows("SELECT * FROM mod_mails ORDER BY id"):
            recipients = self._column(
                "SELECT DISTINCT user_id FROM mod_mail_recipients WHERE mod_mail_id = ?", mail["id"]
            )
            for user_id in recipients:
                talk_id = f"mod {mail['id']} {user_id}"
                conversation = records.Conversation(
                    talk_id,
                    [user_id],
                    _text(mail["subject"]),
                    _time(mail["created_at"]),
                    True,
                    with_staff=True,
                )
                yield Found(mail["id"], conversation, table="mod_mails")
                for row in self.rows(
                    "SELECT * FROM mod_mail_messages WHERE mod_mail_id = ? ORDER BY id",
                    [mail["id"]],
                ):
                    message = records.Message(
                        f"mod {row['id']} {user_id}", talk_id, self._member(row["user_id"]), _time(row["created_at"]),
                        _text(row["message"]), as_staff=row["user_id"] not in recipients,
                    )  # fmt: skip
                    yield Found(row["id"], message, table="mod_mail_messages")

    def _actor(self, user_id: int | None) -> str:
        return _text(self._value("users", "username", user_id))

    def note(self, row: Row) -> Iterator[Record]:
        yield records.LogEntry(
            f"note {row['id']}", self._actor(row["moderator_user_id"]), _time(row["created_at"]),
            reason=_text(row["note"]), member=row["user_id"], private=True,
        )  # fmt: skip

    def moderation(self, row: Row) -> Iterator[Record]:
        subject = (
            self._value("tags", "tag", row["tag_id"])
            or self._value("domains", "domain", row["domain_id"])
            or self._value("origins", "identifier", row["origin_id"])
            or self._value("categories", "category", row["category_id"])
        )
        yield records.LogEntry(
            row["id"],
            self._actor(
                row["moderator_user_id"] or row["user_id"]
            ),  # who may have renamed themselves
            _time(row["created_at"]),
            _text(row["action"]),
            _text(subject),
            _text(row["reason"]),
            member=self._member(row["user_id"]),
            post=row["story_id"],
            comment=row["comment_id"],
            removal=_is_removal(row["action"]),
        )

    def domain(self, row: Row) -> Iterator[Record]:
        if _time(row["banned_at"]):
            yield records.BannedDomain(_text(row["domain"]), _text(row["banned_reason"]))

    def _of_table(self, table: str, convert: Callable[[Row], Iterator[Record]]) -> Iterator[Found]:
        for row in self.rows(f"SELECT * FROM {table} ORDER BY id"):
            self.remark = ""
            try:
                made = list(convert(row))
            except (ValueError, TypeError) as error:
                yield Found(row["id"], None, f"It can't be read: {error}.", table)
                continue
            for number, record in enumerate(made):
                # Only the first stands for the row when the tables are compared.
                label = f"{table} ({records.type_of(record)})" if number else table
                yield Found(row["id"], record, "" if number else self.remark, label)

    def found(self) -> Iterator[Found]:
        yield from self._of_table("users", self.user)
        yield from self._of_table("tags", self.tag)
        yield from self._of_table("stories", self.story)
        yield from self._of_table("comments", self.comment)
        yield from self.messages()
        yield from self.mod_mails()
        yield from self._of_table("mod_notes", self.note)
        yield from self._of_table("moderations", self.moderation)
        yield from self._of_table("domains", self.domain)


def _is_deleted(story: Row) -> bool:
    return _is_true(story["is_deleted"]) or _is_true(story["is_expired"])


def _score(row: Row) -> int:
    return int(
        (row["upvotes"] or 0) - (row["downvotes"] or 0) if row["score"] is None else row["score"]
    )


def _is_removal(action: Any) -> bool:
    return bool(re.search(r"(^|, )deleted (story|comment)", _text(action)))


def _topic(subject: Any) -> str:
    return REPLY_PREFIX.sub("", _text(subject).strip())


def source_of(location: str, name: str = "") -> Source:
    database, counts = copy_of(location)
    database.create_function("topic", 1, _topic)
    reasons = {table: why for why, tables in NOT_BROUGHT.items() for table in tables.split()}
    tables = [Table(table, counts[table], *BROUGHT[table]) for table in BROUGHT if table in counts]
    tables += (
        Table(table, count, "", reasons.get(table, "not brought: unknown here"))
        for table, count in sorted(counts.items())
        if table not in BROUGHT and count
    )
    return Source(name or "lobsters", Lobsters(database).found(), is_complete=True, tables=tables)
