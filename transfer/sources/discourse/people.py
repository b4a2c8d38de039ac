"""Discourse's users, and who may read each category."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Row

from yolonews.core import clock

from ... import records
from ..postgres import Dump
from .text import summary_of

# The groups that every Discourse has.
EVERYONE, ADMINS, MODERATORS, STAFF, ALL_MEMBERS = 0, 1, 2, 3, 10
MAY_START_TOPICS = 1
SUSPENDED, SILENCED = 10, 30  # in `user_histories`
ALGORITHM = re.compile(r"\$pbkdf2-sha256\$i=(\d+),l=32\$")
FIRST_ITERATIONS = 64_000  # of versions that didn't store the algorithm
WITHHELD = "withheld"  # a section for unlisted topics and whispers


@dataclass
class Readers:
    visibility: str
    members: set[int]

    def within(self, parent: "Readers") -> "Readers":
        if "private" in (self.visibility, parent.visibility):
            lists = [each.members for each in (self, parent) if each.visibility == "private"]
            return Readers("private", set.intersection(*lists))
        return parent if parent.visibility == "members" else self


class People:
    def __init__(self, dump: Dump) -> None:
        self.dump = dump
        # Only those that were changed are stored.
        self.settings: dict[str, str] = dict(
            map(tuple, dump.rows("SELECT name, value FROM site_settings"))
        )
        self.known = set(dump.column("SELECT id FROM users WHERE NOT coalesce(staged, 0)"))
        self.categories = {
            row["id"]: row for row in dump.rows("SELECT * FROM categories ORDER BY id")
        }

    def is_on(self, setting: str) -> bool:
        return self.settings.get(setting) in ("t", "true")

    @property
    def has_passwords(self) -> bool:
        """Or everyone signs in through another service, and any that is stored is out of use."""
        is_delegated = self.is_on("enable_discourse_connect") or self.is_on("enable_sso")
        return not is_delegated and self.settings.get("enable_local_logins") != "f"

    @property
    def sign_up(self) -> str:
        if self.settings.get("allow_new_registrations") == "f" or not self.has_passwords:
            return "closed"
        if (
            self.is_on("invite_only")
            or self.settings.get("invite_code")
            or self.settings.get("allowed_email_domains")
        ):
            return "invitation"
        return "application" if self.is_on("must_approve_users") else "open"

    def author(self, user_id: int | None) -> int | None:
        return user_id if user_id in self.known else None

    def _address(self, user: Row) -> tuple[str, bool]:
        email = (
            self.dump.value(
                "SELECT email FROM user_emails WHERE user_id = ? AND is_primary", user["id"]
            )
            or user["email"]
            or ""
        )
        tokens = self.dump.rows(
            "SELECT lower(email), confirmed FROM email_tokens WHERE user_id = ?", user["id"]
        ).fetchall()
        vouched = self.dump.value(
            "SELECT lower(external_email) FROM single_sign_on_records WHERE user_id = ?", user["id"]
        )
        is_confirmed = (
            not tokens or (email.lower(), 1) in map(tuple, tokens) or vouched == email.lower()
        )
        return "" if email.endswith(".invalid") or "@" not in email else email, bool(
            user["active"] and is_confirmed
        )

    def _password(self, user: Row) -> str:
        """Django's own PBKDF2 is the same but for the spelling."""
        stored = self.dump.rows(
            "SELECT * FROM user_passwords WHERE user_id = ?", user["id"]
        ).fetchone()
        if stored and stored["password_expired_at"]:
            return ""
        stored = stored or user
        kind = ALGORITHM.fullmatch(
            stored["password_algorithm"] or f"$pbkdf2-sha256$i={FIRST_ITERATIONS},l=32$"
        )
        if not (kind and re.fullmatch("[0-9a-f]{64}", stored["password_hash"] or "")):
            return "unknown" if stored["password_hash"] else ""
        hashed = b64encode(bytes.fromhex(stored["password_hash"])).decode()
        return f"pbkdf2_sha256${kind[1]}${stored['password_salt']}${hashed}"

    def _sanction(self, user: Row, column: str, action: int) -> records.Ban | None:
        if (user[column] or 0) < clock.now():
            return None
        query = "SELECT details FROM user_histories WHERE target_user_id = ? AND action = ? ORDER BY id DESC"
        # Below the reason comes the message that was sent to them.
        reason = (self.dump.value(query, user["id"], action) or "").partition("\n")[0]
        return records.Ban(summary_of(reason), user[column])

    def member(self, user: Row) -> tuple[records.Member, str]:
        """Without text and avatar. Also gives any remark."""
        member = records.Member(
            user["id"], user["username"], user["created_at"], addresses=[f"/u/{user['username']}"]
        )
        query = "SELECT 1 FROM user_emails WHERE user_id = ? AND email LIKE '%@anonymized.invalid'"
        member.closed = bool(self.dump.value(query, user["id"]))
        is_staff = user["admin"] or user["moderator"]
        is_approved = user["approved"] or is_staff or not self.is_on("must_approve_users")
        query = "SELECT 1 FROM email_tokens WHERE user_id = ? AND confirmed"
        # One who never confirmed gains nothing that signing up wouldn't give. One who did was deactivated.
        is_let_in = is_approved and (
            user["active"] or (self.sign_up == "open" and not self.dump.value(query, user["id"]))
        )
        if (
            user["id"] < 1
            or not is_let_in
            or self.dump.value("SELECT 1 FROM anonymous_users WHERE user_id = ?", user["id"])
        ):
            member.locked = True
            return member, ""
        member.email, member.email_confirmed = self._address(user)
        member.password = self._password(user) if self.has_passwords else ""
        member.extra = {"clearedAvatar": "1"}  # a Gravatar could tell who is behind a name
        member.karma = self.dump.value(
            "SELECT likes_received FROM user_stats WHERE user_id = ?", user["id"]
        )
        member.ban = self._sanction(user, "suspended_till", SUSPENDED)
        member.silenced = self._sanction(user, "silenced_till", SILENCED)
        if is_staff and user["active"] and not member.ban:
            member.role = "admin" if user["admin"] else "moderator"
        query = (
            "SELECT data FROM user_second_factors WHERE user_id = ? AND method = 1 AND enabled ORDER BY "
            "last_used DESC, id DESC"
        )
        member.totp_secret, *others = self.dump.column(query, user["id"]) or [""]
        query = "SELECT 1 FROM user_security_keys WHERE user_id = ? AND enabled AND factor_type = 0"
        if not member.totp_secret and self.dump.value(query, user["id"]):
            member.password = ""
            return (
                member,
                "Their second factor was a security key, so they must reset their password.",
            )
        return (
            member,
            "Of their authenticators, only the one that they used last still works." * bool(others),
        )

    def shows_about(self, user: Row) -> bool:
        """To visitors, who saw nothing of a newcomer's."""
        is_hidden = self.dump.value(
            "SELECT hide_profile FROM user_options WHERE user_id = ?", user["id"]
        )
        is_idle = (
            user["trust_level"] == 1
            and self.dump.value("SELECT post_count FROM user_stats WHERE user_id = ?", user["id"])
            == 0
        )
        return not (
            is_hidden
            or is_idle
            or user["trust_level"] == 0
            or self.is_on("hide_user_profiles_from_public")
        )

    def _in_groups(self, groups: list[int]) -> set[int]:
        query = "SELECT user_id FROM group_users JOIN users ON id = user_id WHERE group_id = ? AND active"
        return {
            user_id for group in groups for user_id in self.dump.column(query, group)
        } & self.known

    def readers_of(self, category: Row, depth: int = 0) -> Readers:
        groups = self.dump.column(
            "SELECT group_id FROM category_groups WHERE category_id = ?", category["id"]
        )
        if category["read_restricted"] == 0:
            own = Readers("public", set())
        elif ALL_MEMBERS in groups:
            own = Readers("members", set())
        else:
            own = Readers(
                "private", {user_id for user_id in self._in_groups(groups) if user_id > 0}
            )
        parent = self.categories.get(category["parent_category_id"])
        return own.within(self.readers_of(parent, depth + 1)) if parent and depth < 5 else own

    def _moderators(self, category: Row, readers: Readers) -> list[records.Id]:
        groups = self.dump.column(
            "SELECT group_id FROM category_moderation_groups WHERE category_id = ?", category["id"]
        )
        found = self._in_groups([*groups, category["reviewable_by_group_id"]])
        if not (
            self.is_on("enable_category_group_moderation")
            or self.is_on("enable_category_group_review")
        ):
            return []
        return [*sorted(found & readers.members if readers.visibility == "private" else found)]

    def sections(self) -> Iterator[records.Section]:
        slugs = [category["slug"] for category in self.categories.values()]
        for id_, category in self.categories.items():
            readers, parent = (
                self.readers_of(category),
                self.categories.get(category["parent_category_id"]),
            )
            if (
                str(id_) == self.settings.get("uncategorized_category_id")
                and readers.visibility == "public"
            ):
                continue
            slug, above = (
                category["slug"] or f"{id_}-category",
                f"{parent['slug']}/" if parent else "",
            )
            allowed = self.dump.rows(
                "SELECT group_id, permission_type FROM category_groups WHERE category_id = ?", id_
            ).fetchall()
            starters = {group for group, permission in allowed if permission == MAY_START_TOPICS}
            yield records.Section(
                id_,
                above + slug if slugs.count(slug) > 1 else slug,
                category["name"] or slug,
                summary_of(category["description"] or ""),
                visibility=readers.visibility,  # type: ignore[arg-type]
                moderators_only=starters
                <= {ADMINS, MODERATORS, STAFF}
                < {ADMINS, MODERATORS, STAFF, *(g for g, _ in allowed)},
                members=[*sorted(readers.members)],
                moderators=self._moderators(category, readers),
                addresses=[f"/c/{id_}", f"/c/{above}{slug}"],
            )
