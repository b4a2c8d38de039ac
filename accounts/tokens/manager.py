import secrets
from typing import Any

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
from yolonews.core.validation import clean_line, validated

from .. import keys as user_keys
from ..dashboard import keys as dashboard_keys
from ..models import User
from ..twofactor.models import TwoFactor
from . import keys
from .models import SignIn, Token, Visit

RECORD_VISIT = Script("accounts/tokens/record_visit")
ISSUE = Script("accounts/tokens/issue")
REVOKE = Script("accounts/tokens/revoke")

MAX_NAME_LENGTH = 200
READ_SITE = (
    ("MGET", site_keys.site_version(), site_keys.push_id(), site_keys.logo()),
    ("HGETALL", site_keys.site_settings()),
)

# Only a guess, which lets a token and its user be read in one trip.
_owners: Memo[str] = Memo(megabytes=2)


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
        key, guess = keys.token(token_digest), _owners.get(token_digest)
        shared, options, user_id, *about = store.pipelined(
            *READ_SITE, ("GET", key), *(_about_owner(key, guess) if guess else ())
        )
        site, push_id = _site_from(shared, options)
        if user_id and user_id != guess:
            about = store.pipelined(*_about_owner(key, _owners.put(token_digest, user_id, 100)))
        if not (user_id and about[0]):
            return Visit(site, push_id)
        user, unread_threads, seconds_left = as_record(about[0]), *about[1:]
        if _is_first_today(user, seconds_left):
            with best_effort():
                user["karma"] = RECORD_VISIT(token=token_digest, user=user_id)
        return Visit(site, push_id, User.from_record(user), token_digest, unread_threads)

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

    def admit(self, user: User, code: str, device: str) -> SignIn:
        """For someone whom a password or a provider has vouched for."""
        checked = user.has_two_factor and bool(code)
        if checked and not TwoFactor.objects.spend(user, code):
            raise NotSignedIn("That code is wrong, or has been used.", "wrong_code")
        return self.issue(user, device, second_factor=checked)

    def issue_named(self, user: User, name: str, *, idempotency_key: str = "") -> SignIn:
        name = validated("name", clean_line, name, "name", MAX_NAME_LENGTH)
        # No token is stored, so a retry must work out the same one: today, and on no later day.
        scope = (user.id, "token", clock.day_number(clock.now()))
        token = salted_hmac(
            "token", repr((idempotency_key or secrets.token_hex(), scope)), algorithm="sha256"
        )
        return self._start(
            user,
            token.hexdigest(),
            name=name,
            kind="api",
            second_factor=True,
            once=once(idempotency_key, *scope),
        )

    def issue(self, user: User, name: str = "", *, second_factor: bool = False) -> SignIn:
        return self._start(
            user,
            secrets.token_hex(32),
            name=name[:MAX_NAME_LENGTH],
            kind="session",
            second_factor=second_factor,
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
