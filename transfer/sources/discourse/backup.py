"""What is read of a backup: its tables, and the files that members uploaded."""

import gzip
import io
import re
import tarfile
from pathlib import Path, PurePath
from typing import IO, Any

from yolonews.core.errors import Refusal

from ..files import lines_of, refusing_damage, unpacked
from ..media import MAX_SIZE
from ..postgres import Columns, Dump

TABLES = {
    "site_settings": Columns(texts="name value", needed="name value"),
    "users": Columns(
        "id uploaded_avatar_id trust_level",
        "username email password_hash password_salt=salt password_algorithm",
        "active approved admin moderator staged",
        "created_at suspended_till silenced_till",
        indexes="id",
        needed="id username active",
    ),
    "user_emails": Columns("user_id", "email", "is_primary=primary", indexes="user_id"),
    "email_tokens": Columns("user_id", "email", "confirmed", indexes="user_id"),
    "single_sign_on_records": Columns("user_id", "external_email", indexes="user_id"),
    "user_passwords": Columns(
        "user_id",
        "password_hash password_salt password_algorithm",
        times="password_expired_at",
        indexes="user_id",
    ),
    "user_second_factors": Columns(
        "id user_id method", "data", "enabled", "last_used", indexes="user_id"
    ),
    "user_security_keys": Columns("user_id factor_type", flags="enabled", indexes="user_id"),
    "user_profiles": Columns("user_id", "bio_raw", indexes="user_id"),
    "user_options": Columns(
        "user_id", flags="hide_profile=hide_profile_and_presence", indexes="user_id"
    ),
    "user_stats": Columns("user_id likes_received post_count", indexes="user_id"),
    "user_histories": Columns("id target_user_id action", "details", indexes="target_user_id"),
    "anonymous_users": Columns("user_id", indexes="user_id"),
    "muted_users": Columns("user_id muted_user_id", indexes="user_id"),
    "ignored_users": Columns("user_id ignored_user_id", indexes="user_id"),
    "group_users": Columns("group_id user_id", indexes="group_id"),
    "categories": Columns(
        "id parent_category_id reviewable_by_group_id",
        "name slug description",
        "read_restricted",
        needed="id read_restricted",
    ),
    "category_groups": Columns("category_id group_id permission_type"),
    "category_moderation_groups": Columns("category_id group_id"),
    "category_users": Columns("category_id user_id notification_level", indexes="user_id"),
    "topics": Columns(
        "id user_id category_id",
        "title archetype subtype featured_link",
        "visible closed archived pinned_globally",
        "created_at deleted_at pinned_at pinned_until",
        indexes="id",
        needed="id title archetype visible category_id deleted_at",
    ),
    "topic_allowed_users": Columns("topic_id user_id", indexes="topic_id"),
    "topic_allowed_groups": Columns("topic_id group_id", indexes="topic_id"),
    "topic_links": Columns(texts="domain", flags="internal"),
    "posts": Columns(
        "id topic_id user_id post_number reply_to_post_number post_type public_version=version",
        "raw",
        "hidden user_deleted",
        "created_at deleted_at last_version_at",
        indexes="topic_id,post_number id",
        needed="id topic_id post_number post_type raw hidden deleted_at",
    ),
    "post_actions": Columns(
        "post_id user_id post_action_type_id", times="created_at deleted_at", indexes="post_id"
    ),
    "bookmarks": Columns(
        "user_id bookmarkable_id post_id",
        "bookmarkable_type",
        times="created_at",
        indexes="user_id",
    ),
    "tags": Columns("id", "name", indexes="id"),
    "topic_tags": Columns("topic_id tag_id", indexes="topic_id"),
    "tag_group_memberships": Columns("tag_id tag_group_id"),
    "tag_group_permissions": Columns("tag_group_id group_id"),
    "polls": Columns("id post_id type results status", "name", times="close_at", indexes="post_id"),
    "poll_options": Columns("id poll_id anonymous_votes", "html", indexes="poll_id"),
    "poll_votes": Columns("poll_option_id user_id rank", indexes="poll_option_id"),
    "uploads": Columns(
        "id access_control_post_id", "sha1 url original_filename", "secure", indexes="id sha1 url"
    ),
    "shared_drafts": Columns("topic_id"),
    "category_custom_fields": Columns("category_id", "name value"),
    "topic_custom_fields": Columns("topic_id", "name value"),
    "backup_metadata": Columns(texts="name value"),
    "permalinks": Columns("topic_id post_id category_id tag_id", "url external_url"),
}
SMALLER_COPY = re.compile(r"(^|/)optimized/")


def add_file_table(dump: Dump) -> None:
    dump.database.execute("CREATE TABLE files (name PRIMARY KEY, content)")


def read_archive(path: Path, dump: Dump) -> None:
    """In one pass, and to its very end, so that one which is cut short is noticed."""
    has_dump = False
    with refusing_damage(path), unpacked(path) as stream:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            while entry := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]
                name = PurePath(entry.name).name
                if entry.islnk():  # how a second copy of a file is stored
                    query = (
                        "INSERT OR IGNORE INTO files SELECT ?, content FROM files WHERE name = ?"
                    )
                    dump.database.execute(query, (name, PurePath(entry.linkname).name))
                if not (entry.isfile() and (content := archive.extractfile(entry))):
                    continue
                if name in ("dump.sql.gz", "dump.sql"):
                    has_dump = True
                    _read_dump(
                        gzip.GzipFile(fileobj=content) if name.endswith(".gz") else content, dump
                    )
                elif (
                    "uploads/" in entry.name
                    and not SMALLER_COPY.search(entry.name)
                    and entry.size <= MAX_SIZE
                ):
                    dump.database.execute(
                        "INSERT OR IGNORE INTO files VALUES (?, ?)", (name, content.read())
                    )
        while stream.read(2**20):
            pass
    if not has_dump:
        raise Refusal(
            f"{path} is a tar archive without Discourse's dump.sql.gz. If it holds something else, unpack it."
        )


class _Stream(io.RawIOBase):
    """A text reader asks whether a file can seek, which a tar that is being streamed can't answer."""

    def __init__(self, content: IO[bytes]) -> None:
        self.readinto = content.readinto  # type: ignore[attr-defined, method-assign]

    def readable(self) -> bool:
        return True


def _read_dump(content: Any, dump: Dump) -> None:
    try:
        dump.load(
            lines_of(io.TextIOWrapper(io.BufferedReader(_Stream(content)), "utf-8-sig", newline=""))
        )
    except UnicodeError:
        raise Refusal("The dump in this backup is not UTF-8 text.") from None
