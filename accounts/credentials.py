"""Checking and changing a member's password."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from django.contrib.auth.hashers import (
    check_password,
    make_password,
    verify_password,
)
from django.utils.translation import gettext as _

from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.http import throttles
from yolonews.core.store.manager import Manager, digest
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import validated
from yolonews.core.wording import refusal

from .models import User
from .passwords import hashed, hashing
from .validation import clean_password


class Password:
    objects: ClassVar[PasswordManager]


SET_PASSWORD = Script("accounts/set_password")
REHASH = Script("accounts/rehash")
RECOVER = Script("accounts/recover", changes=[Topic.PEOPLE])


def _verified(user: User, password: str) -> User | None:
    """Gives the user if the password is right, and upgrades an outdated hash."""
    is_correct, is_outdated = verify_password(password, user.password_hash)
    if not (is_correct and is_outdated):
        return user if is_correct else None
    new = make_password(password)
    standing = REHASH(user=user.id, old=user.password_hash, new=new)
    # Another sign-in may have been quicker, or the password may have just changed.
    is_correct = standing == new or check_password(password, standing)
    return replace(user, password_hash=standing) if is_correct else None


class PasswordManager(Manager[Password]):
    def authenticate(self, username: str, password: str, *, address: str) -> User:
        """By username, or by a confirmed email address."""
        with hashing:  # first, so that an attempt that is turned away isn't counted as wrong
            throttles.spend("SIGN_IN_ADDRESS_RATE", _("Too many sign-in attempts."), address)
            users = User.objects.known_as(username)
            # Wrong guesses are counted against the present password, so a new one lifts a lockout.
            name = digest(repr((username.strip().lower(), sorted(u.password_hash for u in users))))
            throttles.spend("SIGN_IN_RATE", _("Too many sign-in attempts."), name, address)
            throttles.spend("SIGN_IN_NAME_RATE", _("Too many sign-in attempts."), name)
            if not users:
                make_password(password)  # or the time taken would tell who has an account
            user = next(filter(None, (_verified(user, password) for user in users)), None)
        if user is None:
            raise refusal("wrong_credentials")
        throttles.forgive("SIGN_IN_RATE", name, address)
        throttles.forgive("SIGN_IN_NAME_RATE", name)
        return user

    def confirm(self, user: User, password: str, field: str = "password") -> None:
        if not user.has_password:  # they sign in through a provider
            return
        if not password:
            raise Invalid.of(**{field: _("That takes your current password.")})
        account = digest(user.password_hash)
        with hashing:
            throttles.spend("SIGN_IN_RATE", _("Too many wrong passwords."), account)
            if not check_password(password, user.password_hash):
                raise Invalid.of(**{field: _("That is not your current password.")})
        throttles.forgive("SIGN_IN_RATE", account)

    def change(
        self,
        user: User,
        current_password: str,
        new_password: str,
        *,
        keep_token: str,
    ) -> None:
        """Ends the private feed address, and every token but the one with this digest."""
        validated("new_password", clean_password, new_password)
        self.confirm(user, current_password, "current_password")
        SET_PASSWORD(
            actor=user.id,
            password=hashed(new_password),
            keep_token=keep_token,
        )

    def recover(self, user: User, password: str) -> None:
        """For the operator: a new password, no second factor, and an imported account unlocked."""
        RECOVER(actor=user.id, password=hashed(validated("password", clean_password, password)))


Password.objects = PasswordManager()
