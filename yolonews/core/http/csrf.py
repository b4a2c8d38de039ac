"""Django's CSRF field, made with one call for randomness in place of 32, and once a request.

With Django's own `get_token`, a member's front page takes 19% longer.
"""

import os

from django.http import HttpRequest
from django.middleware.csrf import CSRF_ALLOWED_CHARS, get_token
from markupsafe import Markup

ALPHABET = CSRF_ALLOWED_CHARS.encode()
TO_LETTER = bytes(ALPHABET[n % len(ALPHABET)] for n in range(256))
TO_POSITION = bytes.maketrans(ALPHABET, bytes(range(len(ALPHABET))))


def _masked(secret: str) -> str:
    """A new random mask for each response, as in Django, guards against the BREACH attack."""
    mask = os.urandom(len(secret)).translate(TO_LETTER)
    sums = map(int.__add__, mask.translate(TO_POSITION), secret.encode().translate(TO_POSITION))
    return (mask + bytes(sums).translate(TO_LETTER)).decode()


def csrf_field(request: HttpRequest) -> Markup:
    if "CSRF_FIELD" not in request.META:
        secret = request.META.get("CSRF_COOKIE")
        token = _masked(secret) if secret else get_token(request)
        request.META["CSRF_FIELD"] = Markup(
            f'<input type="hidden" name="csrfmiddlewaretoken" value="{token}">'
        )
    field: Markup = request.META["CSRF_FIELD"]
    return field
