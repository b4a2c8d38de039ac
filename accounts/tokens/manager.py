import secrets

import orjson
from django.utils.crypto import salted_hmac

from yolonews.core import clock
from yolonews.core.errors import NotSignedIn
from yolonews.core.manager import Manager, digest, once
from yolonews.core.outages import best_effort
from yolonews.core.scripts import Script
from yolonews.core.site import Site
from yolonews.core.validation import clean_line, validated

from ..models import User
from ..twofactor.models import TwoFactor
from . import keys
from .models import SignIn, Token, Visit

IDENTIFY = Script("accounts/tokens/identify")
RECORD_VISIT = Script("accounts/tokens/record_visit")
ISSUE = Script("accounts/tokens/issue")
REVOKE = Script("accounts/tokens/revoke")

MAX_NAME_LENGTH = 200


class TokenManager(Manager[Token]):
    noun = "token"

    def identify(self, token: str | None) -> Visit:
        token_digest = digest(token.lower()) if token else None
        found = IDENTIFY(token=token_digest)
        site = Site.from_record(found["site"])
        if token_digest is None or "user" not in found:
            return Visit(site, found["push_id"])
        if found["first_today"]:
            with best_effort():
                found["user"]["karma"] = RECORD_VISIT(token=token_digest, user=found["user"]["id"])
        return Visit(
            site,
            found["push_id"],
            User.from_record(found["user"]),
            token_digest,
            found["unread_threads"],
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
