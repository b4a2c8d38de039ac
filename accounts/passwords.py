"""Hashing is slow on purpose, so each web process does one at a time."""

from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.utils.translation import gettext_lazy

from yolonews.core.http.concurrency import Limiter

hashing = Limiter(1, gettext_lazy("Many people are signing in right now. Try again in a moment."))


class Argon2Hasher(Argon2PasswordHasher):
    """With OWASP's parameters. Django's own take 100 MB and eight threads for each hash."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


def hashed(password: str) -> str:
    with hashing:
        return make_password(password)
