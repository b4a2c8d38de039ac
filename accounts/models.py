from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import Any, ClassVar, cast

from django.conf import settings
from django.contrib.auth.hashers import (
    check_password,
    is_password_usable,
)
from django.utils.translation import gettext as _
from markupsafe import Markup

from yolonews.core import clock, languages, member_data
from yolonews.core.caching import Topic
from yolonews.core.errors import Forbidden, Invalid
from yolonews.core.http import throttles
from yolonews.core.http.paths import path_to
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, batches, digest
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats, markup
from yolonews.core.text.validation import Validation, checked_reason, clean_choice, validated
from yolonews.core.text.writing import parse_writing
from yolonews.core.wording import refusal

from . import avatars, keys
from .passwords import hashed, hashing
from .restrictions.models import Restriction
from .roles import RANK, ROLE_NEEDED, lacks_scope
from .roles import Role as Role
from .roles import SectionRole as SectionRole
from .validation import REMOTE_NAME, USERNAME, clean_email, clean_password, clean_username


@dataclass(frozen=True)
class User:
    objects: ClassVar[UserManager]

    id: int
    username: str
    email: str
    karma: int
    role: Role
    about: str
    mentions: tuple[str, ...]
    created_time: float
    invited_by: int
    sanctions: tuple[Restriction, ...]
    status: str  # "imported" or "closed" if nobody can sign in to it
    email_confirmed: bool
    theme: str
    stylesheet: str  # the version of the user's own
    password_hash: str = field(repr=False)
    totp_secret: str = field(repr=False)
    feed_nonce: str = field(repr=False)
    former_email: str = ""  # a confirmed address that is being replaced
    email_approved: bool = False
    avatar_cleared: bool = False
    avatar: str = ""  # the path of an upload
    password_unproven: bool = False  # under version 0.1, a token set it where there was none
    language: str = ""  # if they have chosen one
    browser_language: str = (
        ""  # what their browser last asked for, which their mail goes by otherwise
    )
    time_zone: str = ""
    content_languages: tuple[str, ...] = ()  # that their lists show; none means all
    mail: frozenset[str] = frozenset(("moderation",))  # what they want mail about
    digest: str = "off"
    messages_from: str = "anyone"
    bounced_email: str = ""
    is_newcomer: bool = False  # they signed up themselves, since the site has told these apart
    earned: int = 0  # as a newcomer, in votes from established members
    is_vouched: bool = False
    is_approved: bool = False
    is_bot: bool = False
    may_invite: bool = True
    application: str = ""  # their answer, until they are let in
    may_use_role: bool = True  # False under a token that lacks the `moderate` scope
    has_moved_in: bool = False  # with their community, from other software
    former_feed_token: str = field(default="", repr=False)  # its digest
    terms_version: int | None = None  # that they accepted by signing up
    section_ids: tuple[int, ...] = ()  # of those whose list has them
    moderated_ids: tuple[int, ...] = ()  # of the sections that they moderate

    @classmethod
    def from_record(cls, record: Record) -> User:
        return cls(
            id=int(record["id"]),
            username=record["username"],
            email=record.get("email", ""),
            karma=int(record["karma"]),
            role=Role(record["role"]),
            about=record.get("about", ""),
            mentions=tuple(record.get("mentions", "").split()),
            created_time=float(record["createdTime"]),
            invited_by=int(record.get("invitedBy", 0)),
            sanctions=Restriction.all_in(record),
            status=record.get("status", ""),
            email_confirmed="emailConfirmed" in record,
            theme=record.get("theme", "auto"),
            stylesheet=record.get("stylesheet", ""),
            password_hash=record["password"],
            totp_secret=record.get("totp", ""),
            feed_nonce=record.get("feedNonce", ""),
            former_email=record.get("formerEmail", ""),
            email_approved="emailApproved" in record,
            avatar_cleared="clearedAvatar" in record,
            avatar=record.get("avatar", ""),
            password_unproven="passwordUnproven" in record,
            language=record.get("language", ""),
            browser_language=record.get("browserLanguage", ""),
            time_zone=record.get("timeZone", ""),
            content_languages=tuple(record.get("contentLanguages", "").split()),
            mail=frozenset(record.get("mail", "moderation").split()),
            digest=record.get("digest", "off"),
            messages_from=record.get("messagesFrom", "anyone"),
            bounced_email=record.get("bouncedEmail", ""),
            is_newcomer="newcomer" in record,
            earned=int(record.get("earned", 0)),
            is_vouched="vouched" in record,
            is_approved="approved" in record,
            is_bot="bot" in record,
            may_invite="noInvites" not in record,
            application=record.get("application", ""),
            has_moved_in="movedIn" in record,
            former_feed_token=record.get("formerFeedToken", ""),
            terms_version=int(record.get("termsVersion", 0)) or None,
            section_ids=tuple(map(int, record.get("sections", "").split())),
            moderated_ids=tuple(map(int, record.get("moderates", "").split())),
        )

    @property
    def seconds_until_established(self) -> int:
        return max(int(self.created_time + settings.PROBATION_TIME - clock.now()), 0)

    @property
    def is_new(self) -> bool:
        """As in `trust/lua/includes/trust.lua`."""
        if not self.is_newcomer or self.is_vouched or self.is_bot or self.role is not Role.MEMBER:
            return False
        return bool(self.seconds_until_established) or self.earned < settings.PROBATION_KARMA

    @property
    def is_remote(self) -> bool:
        return "@" in self.username

    @property
    def is_established(self) -> bool:
        return not (self.is_bot or self.is_new)

    @property
    def has_bounced(self) -> bool:
        return bool(self.reset_email) and self.reset_email == self.bounced_email

    @property
    def notice_email(self) -> str:
        """Where notifications go, if anywhere."""
        return "" if self.has_bounced else self.reset_email

    @property
    def locale(self) -> languages.Locale:
        """For what is written to them while they are away."""
        language = self.language or self.browser_language or settings.LANGUAGE
        return languages.Locale(language, self.time_zone or settings.DEFAULT_TIME_ZONE)

    @property
    def path(self) -> str:
        return path_to("user", self.username)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.created_time)

    @property
    def about_html(self) -> Markup:
        return markup.render(self.about, self.mentions)

    @property
    def avatar_path(self) -> str:
        if self.avatar:
            return f"{self.avatar}?avatar"  # which gets a pattern in its place if it is blocked
        return avatars.path_for(self.username, "" if self.avatar_cleared else self.email)

    @property
    def avatar_url(self) -> str:
        return avatars.absolute(self.avatar_path)

    @property
    def reset_email(self) -> str:
        """Where resets and warnings go, if anywhere."""
        return self.former_email or (self.email if self.email_confirmed else "")

    @property
    def awaits_confirmation(self) -> bool:
        return bool(self.email) and not self.email_confirmed

    @property
    def awaits_approval(self) -> bool:
        return bool(self.former_email) and not self.email_approved

    @property
    def has_password(self) -> bool:
        return is_password_usable(self.password_hash)

    @property
    def has_two_factor(self) -> bool:
        return bool(self.totp_secret)

    @property
    def is_banned(self) -> bool:
        return any(sanction.kind == "ban" for sanction in self.sanctions)

    def has_role(self, role: Role) -> bool:
        return RANK[self.role if self.may_use_role else Role.MEMBER] >= RANK[role]

    def require(self, role: Role | SectionRole) -> None:
        if isinstance(role, SectionRole):
            if self.moderated_ids and not self.may_use_role:
                raise lacks_scope("moderate")
            role = Role.MEMBER if self.moderated_ids else Role.MODERATOR
        if RANK[self.role] < RANK[role]:
            raise Forbidden(str(ROLE_NEEDED[role]))
        if not self.has_role(role):
            raise lacks_scope("moderate")

    def may_moderate(self, section_id: int | None = None) -> bool:
        """In this section, if they may enter it; or, without one, on the whole site."""
        return self.is_staff or (self.may_use_role and section_id in self.moderated_ids)

    def require_moderator(self) -> None:
        self.require(Role.MODERATOR)

    @property
    def has_a_desk(self) -> bool:
        return self.is_staff or (self.may_use_role and bool(self.moderated_ids))

    @property
    def is_staff(self) -> bool:
        """What they are. For what they may do, ask `may_moderate`."""
        return self.has_role(Role.MODERATOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)

    @property
    def may_downvote(self) -> bool:
        return self.is_staff or self.karma >= int(settings.DOWNVOTE_KARMA)


def id_of(user: User | None) -> int | None:
    return user.id if user else None


INDEX_NAMES = Script("accounts/index_names")
FIND = Script("accounts/find")
CREATE = Script("accounts/create")
UPDATE = Script("accounts/update", changes=[Topic.PEOPLE])
OWNERS = Script("accounts/mail/owners")
RENAME = Script("accounts/rename", changes=[Topic.PEOPLE])
CLOSE = Script("accounts/close", changes=[Topic.PEOPLE])
SET_ROLE = Script("accounts/set_role", changes=[Topic.PEOPLE])
fsck.register("accounts/fsck")
MAX_GRANTED_KARMA = 10**9
MAIL_TOPICS = ("replies", "mentions", "messages", "moderation", "desk")


def count_mail_to(address: str, sender: User | None = None) -> None:
    """Throttles a mail at the request, so that the member is told if it won't be sent."""
    if sender:
        throttles.spend("MAIL_RATE", _("Too many mails for your account."), sender.id)
    if address:
        throttles.spend("MAIL_RATE", _("Too many mails to that address."), digest(address.lower()))


class UserManager(Manager[User]):
    noun = "user"

    def fetch(self, user_id: int) -> User | None:
        record = self.redis.hgetall(keys.user(user_id))
        return User.from_record(record) if record else None

    def fetch_many(self, user_ids: Iterable[int | str]) -> list[User]:
        return [User.from_record(record) for record in self.read_hashes(map(keys.user, user_ids))]

    def get(self, user_id: int) -> User:
        return self.found(self.fetch(user_id))

    def find_many(self, usernames: Sequence[str]) -> list[User]:
        names = [
            name.lower()
            for name in usernames
            if USERNAME.fullmatch(name) or REMOTE_NAME.fullmatch(name)
        ]
        return list(map(User.from_record, FIND.ask(names=names))) if names else []

    def mentioned(self, names: Sequence[str]) -> list[User]:
        """Someone who is called by a former name is given under it, since a text links what was typed."""
        found = self.find_many(names)
        others = sorted(
            {name.lower() for name in names} - {user.username.lower() for user in found}
        )
        ids = self.redis.hmget(keys.former_names(), others) if others else []
        return found + [
            replace(self.get(int(id_)), username=name)
            for name, id_ in zip(others, ids, strict=True)
            if id_
        ]

    def find(self, username: str) -> User | None:
        return next(iter(self.find_many([username.strip()])), None)

    def known_as(self, who: str) -> list[User]:
        """By username, or by a confirmed address, which several can share."""
        who = who.strip()
        return self.fetch_many(OWNERS(email=who)) if "@" in who else self.find_many([who])

    def starting_with(self, prefix: str, count: int) -> list[User]:
        start = prefix.lower() if USERNAME.fullmatch(prefix) else " "
        names = self.redis.zrangebylex(keys.usernames(), f"[{start}", f"[{start}~", 0, count)
        return self.find_many(names)

    def index_names(self) -> None:
        """For a migration."""
        for ids in batches(range(1, self.count() + 1), 500):
            if names := [u.username.lower() for u in self.fetch_many(ids) if u.status != "closed"]:
                INDEX_NAMES(names=names)

    def named(self, username: str) -> User:
        """A former name will do."""
        return self.found(self.find(username) or self.formerly_named(username))

    def formerly_named(self, name: str) -> User | None:
        return self.fetch(int(self.redis.hget(keys.former_names(), name.lower()) or 0))

    def count(self) -> int:
        return int(self.redis.get(keys.last_user_id()) or 0)

    def newest(self, count: int) -> list[User]:
        """Of this site, the newest first. It looks past a hundred remote accounts for each."""
        ids = range(self.count(), 0, -1)[: 100 * count]
        users = (user for batch in batches(ids, count) for user in self.fetch_many(batch))
        return list(islice((user for user in users if not user.is_remote), count))

    def with_role(self, role: Role) -> list[User]:
        holders = self.fetch_many(self.redis.smembers(keys.role_holders(role)))
        return sorted(holders, key=lambda user: user.username.lower())

    def create(
        self,
        username: str,
        password: str,
        email: str = "",
        *,
        role: Role = Role.MEMBER,
        karma: int | None = None,
        confirmed: bool = False,
    ) -> User:
        """For the operator, who is not throttled."""
        if karma and abs(karma) > MAX_GRANTED_KARMA:
            raise Invalid.of(
                karma=_("The karma can be at most %(limit)s either way.")
                % {"limit": formats.number(MAX_GRANTED_KARMA)}
            )
        return self.store(
            self.checked_account(username, password, email),
            role=role,
            karma=karma,
            confirmed=confirmed,
        )

    def load(self, accounts: Iterable[dict[str, Any]]) -> list[User | Exception]:
        """Many accounts at once, from trusted arguments of `create.lua`."""
        return [
            r if isinstance(r, Exception) else User.from_record(r) for r in CREATE.many(accounts)
        ]

    def checked_account(self, username: str, password: str, email: str) -> dict[str, str]:
        with Validation() as check:
            return {
                "username": check("username", clean_username, username),
                "password": check("password", clean_password, password),
                "email": check("email", clean_email, email),
            }

    def store(self, account: dict[str, str], **args: Any) -> User:
        """From `checked_account`, and more arguments of `create.lua`."""
        stored = {**account, "password": hashed(account["password"])}
        user = User.from_record(
            CREATE(
                **stored,
                mail=" ".join(MAIL_TOPICS),
                avatar=avatars.gravatar(account["email"]),
                **args,
            )
        )
        if user.password_hash == stored["password"]:
            return user
        # A retried sign-up gives the existing account. Refuse it if the password has changed since.
        with hashing:
            if not check_password(account["password"], user.password_hash):
                raise refusal("username_taken")
        return user

    def close(self, user: User, erase: bool = False) -> None:
        """With `erase`, what they wrote goes too; otherwise it stays under a meaningless name."""
        CLOSE(actor=user.id, erase=erase, own_keys=member_data.keys_to_delete(user.id))

    def finish_closing(self, user_id: int, former_name: str, erase: bool) -> None:
        """The part of closing that takes long, for a worker."""
        name = self.get(user_id).username
        member_data.erase(member_data.ClosedAccount(user_id, name, former_name, erase))

    def rename(self, actor: User, user: User, username: str, reason: str = "") -> User:
        if actor.id != user.id:
            actor.require(Role.ADMIN)
        name, reason = validated("username", clean_username, username), checked_reason(reason)
        return User.from_record(RENAME(actor=actor.id, user=user.id, username=name, reason=reason))

    def finish_renaming(self, user_id: int, former_name: str) -> None:
        """For a worker. It goes by the present name, so two renamings may be handled in any order."""
        member_data.rename(member_data.Renamed(user_id, self.get(user_id).username, former_name))

    def export(self, user: User) -> dict[str, Any]:
        """All of it in memory, for a script. A request uses `Export.objects.download`."""
        return cast(dict[str, Any], member_data.read_whole(member_data.export(user)))

    def update(
        self,
        user: User,
        *,
        about: str | None = None,
        email: str | None = None,
        username: str | None = None,
        approved: bool = False,
    ) -> User:
        """Unless the owner has `approved` it, a confirmed address must approve its own replacement."""
        changes: dict[str, Any] = {}
        with Validation() as check:
            if email is not None:
                changes["email"] = check("email", clean_email, email)
            if about is not None:
                writing = check(
                    "about",
                    parse_writing,
                    about,
                    _("about text"),
                    settings.MAX_ABOUT_LENGTH,
                    False,
                    self.mentioned,
                )
        if about is not None:
            writing.refuse_banned_links("about", user.about)
            changes["about"] = writing.as_argument()
        if email:
            changes["avatar"] = avatars.gravatar(changes["email"])
        if changes.get("email", user.email) != user.email:
            count_mail_to(changes["email"], user)
        if username not in (None, user.username):
            self.rename(user, user, str(username))
        return User.from_record(UPDATE(actor=user.id, approved=approved, **changes))

    def set_role(self, admin: User, user: User, role: str, reason: str = "") -> User:
        admin.require(Role.ADMIN)
        validated("role", clean_choice, role, _("role"), Role)
        reason = checked_reason(reason)
        return User.from_record(SET_ROLE(actor=admin.id, user=user.id, role=role, reason=reason))


User.objects = UserManager()
