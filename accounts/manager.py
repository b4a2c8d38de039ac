import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password, verify_password
from django.utils.crypto import salted_hmac

from yolonews.core import throttles
from yolonews.core.errors import Conflict, Invalid, NotSignedIn
from yolonews.core.manager import Manager, digest, once
from yolonews.core.scripts import Script
from yolonews.core.validation import Validation, checked_reason, clean_choice, validated

from . import avatars, keys
from .models import Role, User
from .passwords import hashed, hashing
from .validation import USERNAME, clean_email, clean_password, clean_username
from .writing import clean_writing

FIND = Script("accounts/find")
CREATE = Script("accounts/create")
UPDATE = Script("accounts/update")
SET_PASSWORD = Script("accounts/set_password")
REHASH = Script("accounts/rehash")
OWNERS = Script("accounts/mail/owners")
RECOVER = Script("accounts/recover")
CLOSE = Script("accounts/close")
SET_ROLE = Script("accounts/set_role")
MAX_GRANTED_KARMA = 10**9


def as_newcomer(invitation: str) -> dict[str, str]:
    """The argument that holds a sign-up to the site's policy."""
    code = invitation.strip().rpartition("=")[2]  # people paste the whole link
    return {"invitation": digest(code)} if code else {}


def count_mail_to(address: str, sender: User | None = None) -> None:
    """Before the mail is promised, so that a member is told when it won't be sent."""
    if sender:
        throttles.spend("MAIL_RATE", "mails for your account", sender.id)
    if address:
        throttles.spend("MAIL_RATE", "mails to that address", digest(address.lower()))


def _verified(user: User, password: str) -> User | None:
    """The user, with today's kind of hash, if it is their password."""
    is_correct, is_outdated = verify_password(password, user.password_hash)
    if not (is_correct and is_outdated):
        return user if is_correct else None
    new = make_password(password)
    standing = REHASH(user=user.id, old=user.password_hash, new=new)
    # Another sign-in may have been quicker, or the password may have just changed.
    is_correct = standing == new or check_password(password, standing)
    return replace(user, password_hash=standing) if is_correct else None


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
        names = [name.lower() for name in usernames if USERNAME.fullmatch(name)]
        return list(map(User.from_record, FIND(names=names))) if names else []

    def find(self, username: str) -> User | None:
        return next(iter(self.find_many([username.strip()])), None)

    def known_as(self, who: str) -> list[User]:
        """By username, or by a confirmed address, which several can share."""
        who = who.strip()
        return self.fetch_many(OWNERS(email=who)) if "@" in who else self.find_many([who])

    def named(self, username: str) -> User:
        return self.found(self.find(username))

    def count(self) -> int:
        return int(self.redis.get(keys.last_user_id()) or 0)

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
    ) -> User:
        """For the operator, who is not throttled."""
        if karma and abs(karma) > MAX_GRANTED_KARMA:
            raise Invalid.of(karma=f"The karma can be at most {MAX_GRANTED_KARMA:,} either way.")
        return self._create(self._checked(username, password, email), role=role, karma=karma)

    def sign_up(
        self,
        username: str,
        password: str,
        email: str = "",
        *,
        address: str,
        invitation: str = "",
        idempotency_key: str = "",
    ) -> User:
        account = self._checked(username, password, email)
        throttles.spend("SIGN_UP_RATE", "sign-ups from your address", address)
        count_mail_to(account["email"])
        # Only someone who knows the password can replay the sign-up.
        proof = salted_hmac("sign-up", f"{username}:{password}", algorithm="sha256").hexdigest()
        return self._create(
            account,
            role=Role.MEMBER,
            newcomer=as_newcomer(invitation),
            once=once(idempotency_key, proof),
        )

    def load(self, accounts: Iterable[dict[str, Any]]) -> list[User | Exception]:
        """Many accounts at once, from trusted arguments of `create.lua`."""
        return [
            r if isinstance(r, Exception) else User.from_record(r) for r in CREATE.many(accounts)
        ]

    def _checked(self, username: str, password: str, email: str) -> dict[str, str]:
        with Validation() as check:
            return {
                "username": check("username", clean_username, username),
                "password": check("password", clean_password, password),
                "email": check("email", clean_email, email),
            }

    def _create(self, account: dict[str, str], **args: Any) -> User:
        stored = {**account, "password": hashed(account["password"])}
        user = User.from_record(CREATE(**stored, avatar=avatars.gravatar(account["email"]), **args))
        if user.password_hash == stored["password"]:
            return user
        # A replay gives the account as it is now, which must be no way past a changed password.
        with hashing:
            if not check_password(account["password"], user.password_hash):
                raise Conflict("That username is taken.", "username_taken")
        return user

    def new_setup_token(self) -> str | None:
        """The secret of a link that creates the first admin; None once there is one."""
        if self.redis.exists(keys.role_holders(Role.ADMIN)):
            return None
        token = secrets.token_hex(16)
        self.redis.set(keys.setup_link(digest(token)), 1, ex=settings.SETUP_LINK_LIFETIME)
        return token

    def is_setup_token(self, token: str) -> bool:
        has_admin = self.redis.exists(keys.role_holders(Role.ADMIN))
        return not has_admin and bool(self.redis.exists(keys.setup_link(digest(token))))

    def create_first_admin(self, token: str, username: str, password: str, email: str = "") -> User:
        account = self._checked(username, password, email)
        return self._create(account, role=Role.ADMIN, setup_link=digest(token))

    def authenticate(self, username: str, password: str, *, address: str) -> User:
        """By username, or by a confirmed email address."""
        with hashing:  # first, so that an attempt that is turned away isn't counted as wrong
            throttles.spend("SIGN_IN_ADDRESS_RATE", "sign-in attempts", address)
            users = self.known_as(username)
            # Wrong guesses are counted against the present password, so a new one lifts a lockout.
            name = digest(repr((username.strip().lower(), sorted(u.password_hash for u in users))))
            throttles.spend("SIGN_IN_RATE", "sign-in attempts", name, address)
            throttles.spend("SIGN_IN_NAME_RATE", "sign-in attempts", name)
            if not users:
                make_password(password)  # or the time taken would tell who has an account
            user = next(filter(None, (_verified(user, password) for user in users)), None)
        if user is None:
            raise NotSignedIn("Wrong username or password.", "wrong_credentials")
        throttles.forgive("SIGN_IN_RATE", name, address)
        throttles.forgive("SIGN_IN_NAME_RATE", name)
        return user

    def confirm_password(self, user: User, password: str, field: str = "password") -> None:
        if not user.has_password:  # they sign in through a provider
            return
        if not password:
            raise Invalid.of(**{field: "That takes your current password."})
        account = digest(user.password_hash)
        with hashing:
            throttles.spend("SIGN_IN_RATE", "wrong passwords", account)
            if not check_password(password, user.password_hash):
                raise Invalid.of(**{field: "That is not your current password."})
        throttles.forgive("SIGN_IN_RATE", account)

    def change_password(
        self,
        user: User,
        current_password: str,
        new_password: str,
        *,
        keep_token: str,
        by_owner: bool = True,
    ) -> None:
        """Ends every token but the one with this digest.

        A first password that wasn't surely set `by_owner` can't approve a change of address.
        """
        validated("new_password", clean_password, new_password)
        self.confirm_password(user, current_password, "current_password")
        SET_PASSWORD(
            actor=user.id,
            password=hashed(new_password),
            keep_token=keep_token,
            unproven=not (user.has_password or by_owner),
        )

    def recover(self, user: User, password: str) -> None:
        """For the operator: a new password, no second factor, and an imported account unlocked."""
        RECOVER(actor=user.id, password=hashed(validated("password", clean_password, password)))

    def close(self, user: User, erase: bool = False) -> None:
        """With `erase`, what they wrote goes too; otherwise it stays under a meaningless name."""
        CLOSE(actor=user.id, erase=erase)

    def update(
        self,
        user: User,
        *,
        about: str | None = None,
        email: str | None = None,
        approved: bool = False,
    ) -> User:
        """Unless the owner has `approved` it, a confirmed address must approve its own replacement."""
        changes: dict[str, Any] = {}
        with Validation() as check:
            if email is not None:
                changes["email"] = check("email", clean_email, email)
            if about is not None:
                writing = check(
                    "about", clean_writing, about, "about text", settings.MAX_ABOUT_LENGTH, False
                )
        if about is not None:
            writing.refuse_banned_links("about", user.about)
            changes["about"] = writing.as_argument()
        if email:
            changes["avatar"] = avatars.gravatar(changes["email"])
        if changes.get("email", user.email) != user.email:
            count_mail_to(changes["email"], user)
        return User.from_record(UPDATE(actor=user.id, approved=approved, **changes))

    def set_role(self, admin: User, user: User, role: str, reason: str = "") -> User:
        admin.require(Role.ADMIN)
        validated("role", clean_choice, role, "role", Role)
        reason = checked_reason(reason)
        return User.from_record(SET_ROLE(actor=admin.id, user=user.id, role=role, reason=reason))
