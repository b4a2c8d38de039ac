from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cache, lru_cache
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

import orjson
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from yolonews.core import clock, store
from yolonews.core import keys as site_keys
from yolonews.core.caching import VERSION_KEYS, Cache, Versions
from yolonews.core.discovery import feature_modules
from yolonews.core.errors import NotSignedIn
from yolonews.core.site import Site
from yolonews.core.store import ahead, fsck
from yolonews.core.store.manager import Manager, Record, as_record, digest, once
from yolonews.core.store.outages import best_effort
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable, Validation, clean_choice, clean_line
from yolonews.core.wording import refusal

from .. import keys as user_keys
from ..credentials import Password
from ..models import User
from ..roles import lacks_scope
from ..twofactor.models import TwoFactor
from . import keys

# The order matters: Edge's user agent also says Chrome, and Chrome's also says Safari.
BROWSERS = {"Firefox/": "Firefox", "Edg/": "Edge", "Chrome/": "Chrome", "Safari/": "Safari"}
SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Mac OS": "macOS",
    "Windows": "Windows",
    "Linux": "Linux",
}


class Scope(StrEnum):
    READ = "read"
    WRITE = "write"
    MESSAGES = "messages"
    MODERATE = "moderate"
    ACCOUNT = "account"


USUAL_SCOPES = (Scope.READ, Scope.WRITE)


@dataclass(frozen=True)
class Token:
    objects: ClassVar[TokenManager]

    digest: str
    name: str
    kind: str
    created: float
    used: float
    scopes: list[str] | None = None  # None is every power, those of later releases too
    in_browser: bool = False

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.created)

    @property
    def device(self) -> str:
        """A browser's long name for itself, as a person would say it."""
        browser, system = (
            next((label for mark, label in marks.items() if mark in self.name), "")
            for marks in (BROWSERS, SYSTEMS)
        )
        if browser and system:
            return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
        return browser or system or self.name or _("Unknown device")

    @property
    def used_at(self) -> datetime:
        return clock.as_datetime(self.used)


@dataclass(frozen=True)
class Visit:
    """Who is asking, and all that the base layout shows: one read per request."""

    site: Site = field(default_factory=Site)
    push_id: int = 0  # read before the page's data, so that its stream starts with no gap
    user: User | None = None
    token_digest: str = ""
    scopes: list[str] | None = None
    in_browser: bool = False  # a browser may have been left open, so it is asked for the password
    signed_in_time: float = 0  # 0 for a named token, which is made without signing in
    stored_versions: Sequence[str | None] = ()
    unread_notifications: int = 0

    @property
    def versions(self) -> Versions:
        """For caches. They came with the request's first trip to Redis, if it has made one."""
        return Versions(self.stored_versions) if self.stored_versions else Versions.read()

    def allows(self, scope: Scope) -> bool:
        return self.scopes is None or scope in self.scopes

    def require(self, scope: Scope) -> None:
        if not self.allows(scope):
            raise lacks_scope(scope)

    @property
    def is_fresh(self) -> bool:
        return clock.now() < self.signed_in_time + int(settings.FRESH_SIGN_IN)


@dataclass(frozen=True)
class SignIn:
    token: str
    user: User


RECORD_VISIT = Script("accounts/tokens/record_visit")
RECORD_USE = Script("accounts/tokens/record_use")
ISSUE = Script("accounts/tokens/issue")
REVOKE = Script("accounts/tokens/revoke")
fsck.register("accounts/tokens/fsck")

MAX_NAME_LENGTH = 200
USE_RECORDED_EVERY = 60
HOLDER_SIZE = 600  # an estimate in bytes
READ_SITE = (
    ("MGET", site_keys.push_id(), site_keys.logo(), *VERSION_KEYS),
    ("HGETALL", site_keys.site_settings()),
)


class Holder(NamedTuple):
    user_id: str
    token: Token


# A token's user and scopes never change. With them cached, one trip reads both token and user.
_holders: Cache[Holder] = Cache(megabytes=2)
_users: Cache[User] = Cache(megabytes=4)


def _clean_scopes(scopes: Iterable[str]) -> list[str]:
    chosen = {clean_choice(scope, _("scope"), Scope) for scope in scopes}
    if not chosen:
        raise Unacceptable(_("A token needs at least one scope."))
    return [scope for scope in Scope if scope in chosen]


@cache
def _masthead() -> ModuleType:
    """`accounts` can't import `notifications`, whose count every page shows."""
    [module] = feature_modules("masthead")
    return module


def _about_owner(token_key: str, user_id: str) -> list[store.Command]:
    return [
        ("HGETALL", user_keys.user(user_id)),
        ("TTL", token_key),
        _masthead().unread_question(user_id),
    ]


@lru_cache(maxsize=1)
def _site(logo: str | None, version: str | None, *fields: str) -> Site:
    return Site.from_record(as_record([*fields]) | {"logo": logo or "", "version": version or ""})


def _visit(site_values: list[Any], site_settings: list[str], **member: Any) -> Visit:
    """From the replies to `READ_SITE`."""
    push_id, logo, *versions = site_values
    site = _site(logo, versions[0], *site_settings)
    return Visit(site, int(push_id or 0), stored_versions=versions, **member)


def _user(record: Record) -> User:
    """One under a sanction is made anew each time, since a sanction ends without a write."""
    version = tuple(record.items())
    if not (user := _users.get(record["id"], version)) or user.sanctions:
        size = 4000 + len(record.get("about", ""))
        user = _users.put(record["id"], User.from_record(record), size, version)
    return user


def _is_first_today(user: Record, seconds_left: int) -> bool:
    lifetime: int = settings.TOKEN_LIFETIME
    is_due_for_renewal = seconds_left < lifetime - min(clock.DAY, lifetime / 2)
    return is_due_for_renewal or int(user.get("visitDay", 0)) < clock.day_number(clock.now())


def _note_use(holder: Holder) -> None:
    token = holder.token
    if clock.now() > token.used + USE_RECORDED_EVERY:
        _holders.put(
            token.digest, holder._replace(token=replace(token, used=clock.now())), HOLDER_SIZE
        )
        with best_effort():
            RECORD_USE(token=token.digest, user=holder.user_id)


class TokenManager(Manager[Token]):
    noun = "token"

    def identify(self, token: str | None) -> Visit:
        if not token:
            return _visit(*ahead.first_trip(None, *READ_SITE))
        token_digest = digest(token.lower())
        key, holder = keys.token(token_digest), _holders.get(token_digest)
        if holder:
            _note_use(holder)  # first, since a write would drop what is read ahead
        site_values, site_settings, user_id, *about = ahead.first_trip(
            holder and int(holder.user_id),
            *READ_SITE,
            ("GET", key),
            *(_about_owner(key, holder.user_id) if holder else ()),
        )
        if user_id and not (holder and holder.user_id == user_id):
            details, *about = store.pipelined(
                ("HGET", keys.user_tokens(user_id), token_digest), *_about_owner(key, user_id)
            )
            holder = details and Holder(user_id, Token(token_digest, **orjson.loads(details)))
            if holder:
                _note_use(_holders.put(token_digest, holder, HOLDER_SIZE))
        if not (user_id and holder and about[0]):
            return _visit(site_values, site_settings)

        record, seconds_left, unread = as_record(about[0]), *about[1:]
        if _is_first_today(record, seconds_left):
            with best_effort():
                record["karma"] = RECORD_VISIT(token=token_digest, user=user_id)
        user, held = _user(record), holder.token
        if held.scopes is not None and Scope.MODERATE not in held.scopes:
            user = replace(user, may_use_role=False)
        return _visit(
            site_values,
            site_settings,
            user=user,
            token_digest=token_digest,
            unread_notifications=unread,
            scopes=held.scopes,
            in_browser=held.in_browser,
            signed_in_time=held.created if held.kind == "session" else 0,
        )

    def owner(self, token_digest: str) -> User | None:
        """Unlike `identify`, this neither renews the token nor gives karma for a visit."""
        user_id = self.redis.get(keys.token(token_digest))
        return User.objects.fetch(user_id) if user_id else None

    def sign_in(
        self, username: str, password: str, code: str = "", *, address: str, device: str = ""
    ) -> SignIn:
        return self.admit(
            Password.objects.authenticate(username, password, address=address), code, device
        )

    def admit(self, user: User, code: str, device: str, *, in_browser: bool = False) -> SignIn:
        """Checks any second factor and issues a token, once a password or a provider has been checked."""
        has_code = user.has_two_factor and bool(code)
        if has_code:
            self.check_second_factor(user, code)
        return self.issue(user, device, second_factor=has_code, in_browser=in_browser)

    def check_second_factor(self, user: User, code: str) -> None:
        if user.has_two_factor and not code:
            raise refusal("two_factor_required")
        if user.has_two_factor and not TwoFactor.objects.spend(user, code):
            raise NotSignedIn(_("That code is wrong, or has been used."), "wrong_code")

    def issue_named(
        self,
        user: User,
        name: str,
        scopes: Iterable[str] | None = None,
        *,
        idempotency_key: str = "",
    ) -> SignIn:
        with Validation() as check:
            name = check("name", clean_line, name, _("name"), MAX_NAME_LENGTH)
            scopes = check("scopes", _clean_scopes, USUAL_SCOPES if scopes is None else scopes)
        # Only its digest is stored, so the token is derived: a retry on the same day gives the same one.
        request = (user.id, "token", clock.day_number(clock.now()), *map(str, scopes))
        token = salted_hmac(
            "token", repr((idempotency_key or secrets.token_hex(), request)), algorithm="sha256"
        )
        return self._start(
            user,
            token.hexdigest(),
            name=name,
            kind="api",
            scopes=scopes,
            second_factor=True,
            once=once(idempotency_key, *request),
        )

    def issue(
        self, user: User, name: str = "", *, second_factor: bool = False, in_browser: bool = False
    ) -> SignIn:
        return self._start(
            user,
            secrets.token_hex(32),
            name=name[:MAX_NAME_LENGTH],
            kind="session",
            second_factor=second_factor,
            in_browser=in_browser,
        )

    def _start(self, user: User, token: str, **details: object) -> SignIn:
        ISSUE(actor=user.id, password=user.password_hash, token=digest(token), **details)
        return SignIn(token, user)

    def of(self, user: User) -> list[Token]:
        """The user's live tokens, most recently used first."""
        index = self.redis.hgetall(keys.user_tokens(user.id))
        owners = self.redis.mget(map(keys.token, index)) if index else []
        tokens = [
            Token(token_digest, **orjson.loads(details))
            for (token_digest, details), owner in zip(index.items(), owners, strict=True)
            if owner
        ]
        return sorted(tokens, key=lambda token: -token.used)

    def revoke(self, user: User, token_digest: str) -> None:
        REVOKE(user=user.id, token=token_digest)

    def revoke_all(self, user: User) -> None:
        REVOKE(user=user.id)


Token.objects = TokenManager()
