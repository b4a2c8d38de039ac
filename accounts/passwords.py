"""Hashing is slow on purpose, so each web process does one at a time."""

from django.contrib.auth.hashers import Argon2PasswordHasher, BCryptPasswordHasher, make_password
from django.utils.translation import gettext_lazy

from yolonews.core.http.concurrency import Limiter

hashing = Limiter(1, gettext_lazy("Many people are signing in right now. Try again in a moment."))


class Argon2Hasher(Argon2PasswordHasher):
    """With OWASP's parameters. Django's own take 100 MB and eight threads for each hash."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


class BcryptHasher(BCryptPasswordHasher):
    """For imported passwords, until their first use. Where they come from, only 72 bytes count."""

    def verify(self, password: str, encoded: str) -> bool:
        import bcrypt  # here, since few sites need it

        return bcrypt.checkpw(password.encode()[:72], encoded.removeprefix("bcrypt$").encode())

    def harden_runtime(self, password: str, encoded: str) -> None:
        pass


def hashed(password: str) -> str:
    with hashing:
        return make_password(password)
