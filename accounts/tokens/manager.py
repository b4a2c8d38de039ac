import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import orjson
from django.conf import settings
from django.utils.crypto import salted_hmac

from yolonews.core import clock, store
from yolonews.core import keys as site_keys
from yolonews.core.errors import NotSignedIn
from yolonews.core.manager import Manager, Record, as_record, digest, once
from yolonews.core.memo import Memo
from yolonews.core.outages import best_effort
from yolonews.core.scripts import Script
from yolonews.core.site import Site
from yolonews.core.validation import Unacceptable, Validation, clean_choice, clean_line

from .. import keys as user_keys
from ..dashboard import keys as dashboard_keys
from ..models import User
from ..twofactor.models import TwoFactor
from . import keys
from .models import Scope, SignIn, Token, Visit

RECORD_VISIT = Script("accounts/tokens/record_visit")
ISSUE = Script("accounts/tokens/issue")
REVOKE = Script("accounts/tokens/revoke")

MAX_NAME_LENGTH = 200
READ_SITE = (
    ("MGET", site_keys.site_version(), site_keys.push_id(), site_keys.logo()),
    ("HGETALL", site_keys.site_settings()),
)


class Holder(NamedTuple):
    user_id: str
    token: Token


# A token's user and scopes never change. Knowing them lets both be checked in one trip.
_holders: Memo[Holder] = Memo(megabytes=2)


def _clean_scopes(scopes: Iterable[str]) -> list[str]:
    chosen = {clean_choice(scope, "scope", Scope) for scope in scopes}
    if not chosen:
        raise Unacceptable("A token needs at least one scope.")
    return [scope for scope in Scope if scope in chosen]


def _about_owner(token_key: str, user_id: str) -> list[store.Command]:
    return [
        ("HGETALL", user_keys.user(user_id)),
        ("SCARD", dashboard_keys.dashboard(user_id)),
        ("TTL", token_key),
    ]


def _site_from(shared: list[Any], options: list[str]) -> tuple[Site, int]:
    version, push_id, logo = shared
    record = as_record(options) | {"logo": logo or "", "version": version or ""}
    return Site.from_record(record), int(push_id or 0)


def _is_first_today(user: Record, seconds_left: int) -> bool:
    lifetime: int = settings.TOKEN_LIFETIME
    is_due_for_renewal = seconds_left < lifetime - min(clock.DAY, lifetime / 2)
    return is_due_for_renewal or int(user.get("visitDay", 0)) < clock.day_number(clock.now())


class TokenManager(Manager[Token]):
    noun = "token"

    def identify(self, token: str | None) -> Visit:
        if not token:
            return Visit(*_site_from(*store.pipelined(*READ_SITE)))
        token_digest = digest(token.lower())
        key, holder = keys.token(token_digest), _holders.get(token_digest)
        shared, options, user_id, *about = store.pipelined(
            *READ_SITE, ("GET", key), *(_about_owner(key, holder.user_id) if holder else ())
        )
        site, push_id = _site_from(shared, options)
        if user_id and not (holder and holder.user_id == user_id):
            details, *about = store.pipelined(
                ("HGET", keys.user_tokens(user_id), token_digest), *_about_owner(key, user_id)
            )
            holder = details and _holders.put(
                token_digest, Holder(user_id, Token(token_digest, **orjson.loads(details))), 600
            )
        if not (user_id and holder and about[0]):
            return Visit(site, push_id)

        record, unread_threads, seconds_left = as_record(about[0]), *about[1:]
        if _is_first_today(record, seconds_left):
            with best_effort():
                record["karma"] = RECORD_VISIT(token=token_digest, user=user_id)
        user, held = User.from_record(record), holder.token
        if held.scopes is not None and Scope.MODERATE not in held.scopes:
            user = replace(user, may_use_role=False)
        return Visit(
            site,
            push_id,
            user,
            token_digest,
            unread_threads,
            held.scopes,
            held.in_browser,
            held.created,
        )

    def owner(self, token_digest: str) -> User | None:
        """Unlike `identify`, this is no visit."""
        user_id = self.redis.get(keys.token(token_digest))
        return User.objects.fetch(user_id) if user_id else None

    def sign_in(
        self, username: str, password: str, code: str = "", *, address: str, device: str = ""
    ) -> SignIn:
        return self.admit(
            User.objects.authenticate(username, password, address=address), code, device
        )

    def admit(self, user: User, code: str, device: str, *, in_browser: bool = False) -> SignIn:
        """For someone whom a password or a provider has vouched for."""
        checked = user.has_two_factor and bool(code)
        if checked and not TwoFactor.objects.spend(user, code):
            raise NotSignedIn("That code is wrong, or has been used.", "wrong_code")
        return self.issue(user, device, second_factor=checked, in_browser=in_browser)

    def issue_named(
        self,
        user: User,
        name: str,
        scopes: Iterable[str] | None = None,
        *,
        idempotency_key: str = "",
    ) -> SignIn:
        """Without `scopes`, it has every power."""
        with Validation() as check:
            name = check("name", clean_line, name, "name", MAX_NAME_LENGTH)
            scopes = None if scopes is None else check("scopes", _clean_scopes, scopes)
        # No token is stored, so a retry must work out the same one: today, and on no later day.
        request = (user.id, "token", clock.day_number(clock.now()), *map(str, scopes or ()))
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
